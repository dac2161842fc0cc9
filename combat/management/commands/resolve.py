import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from combat.lab import report, runner, scenario
from combat.lab.scenario import ScenarioError


class Command(BaseCommand):
    help = "Play scenario files and print each timeline."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="print one line of JSON per file")
        parser.add_argument(
            "--ruleset", metavar="NAME", help="play under this preset, whatever the file says"
        )

    def handle(self, *_args: Any, **options: Any) -> None:
        failed = 0
        for path in options["files"]:
            try:
                rules = runner.preset(options["ruleset"]) if options["ruleset"] else None
                played = runner.run(scenario.load(scenario.read_file(path)), rules)
            except ScenarioError as error:
                failed += 1
                if options["json"]:
                    self.stdout.write(json.dumps({"error": str(error)}))
                else:
                    self.stderr.write(f"{path}: {error}")
            else:
                self.stdout.write(
                    json.dumps(report.as_data(played)) if options["json"] else report.as_text(played) + "\n"
                )
        if failed:
            raise CommandError(f"{failed} of {len(options['files'])} files could not be played")
