"""The worked examples that the lab offers. Each is a scenario file here; its number gives its place."""

from importlib.resources import files

from combat.lab.scenario import load

EXAMPLES = {
    file.name.removesuffix(".toml").partition("-")[2]: load(file.read_bytes())
    for file in sorted(files(__name__).iterdir(), key=lambda file: file.name)
    if file.name.endswith(".toml")
}
SAMPLE = EXAMPLES["skirmish"]  # beside the house-rule editor
