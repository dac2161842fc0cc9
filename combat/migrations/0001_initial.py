import django.db.models.deletion
from django.db import migrations, models

import campaigns.tokens


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Encounter",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=campaigns.tokens.new_id,
                        editable=False,
                        max_length=10,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("name", models.CharField(max_length=80)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("ready", "Ready"),
                            ("running", "Running"),
                            ("paused", "Paused"),
                            ("ended", "Ended"),
                        ],
                        default="ready",
                        max_length=8,
                    ),
                ),
                ("status_since", models.DateTimeField(auto_now_add=True)),
                ("deleted", models.BooleanField(default=False)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("state", models.BinaryField()),
                ("recent", models.BinaryField(null=True)),
                ("seed", models.CharField(default=campaigns.tokens.new_token, max_length=32)),
                ("redo", models.JSONField(default=list)),
                ("parked", models.JSONField(default=list)),
                ("playing_on", models.IntegerField(blank=True, null=True)),
                ("nudges", models.PositiveIntegerField(default=0)),
                ("deadline", models.DateTimeField(blank=True, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="encounters",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["created"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Participation",
            fields=[
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="participation",
                        serialize=False,
                        to="campaigns.character",
                    ),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="participations",
                        to="combat.encounter",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[("move", "Move"), ("answer", "Answer"), ("barrier", "Barrier")], max_length=8
                    ),
                ),
                ("undone", models.IntegerField(default=0)),
                ("round", models.IntegerField()),
                ("author", models.CharField(max_length=80)),
                ("by_dm", models.BooleanField()),
                ("key", models.CharField(blank=True, max_length=32)),
                ("summary", models.CharField(max_length=200)),
                ("lines", models.BinaryField(null=True)),
                ("public_lines", models.BinaryField(null=True)),
                ("record", models.BinaryField()),
                ("state", models.BinaryField()),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "encounter",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="combat.encounter",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="encounter",
            index=models.Index(
                fields=["campaign", "status", "status_since"], name="combat_enco_campaig_4c4f09_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="step",
            index=models.Index(
                fields=["encounter", "undone", "number"], name="combat_step_encount_1a323e_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(
                condition=models.Q(("key", ""), _negated=True), fields=("encounter", "key"), name="step_key"
            ),
        ),
    ]
