import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import campaigns.tokens


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("headers", models.JSONField(default=dict)),
                ("created", models.DateTimeField(auto_now_add=True, db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Campaign",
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
                ("ruleset", models.JSONField()),
                (
                    "join_code",
                    models.CharField(default=campaigns.tokens.new_join_code, max_length=6, unique=True),
                ),
                ("joining_open", models.BooleanField(default=True)),
                (
                    "table_token",
                    models.CharField(default=campaigns.tokens.new_token, max_length=32, unique=True),
                ),
                ("app_dice_only", models.BooleanField(default=False)),
                ("show_monster_plans", models.BooleanField(default=False)),
                ("show_monster_hp", models.BooleanField(default=False)),
                ("show_odds", models.BooleanField(default=False)),
                ("rulings", models.TextField(blank=True, max_length=10000)),
                ("deleted", models.DateTimeField(blank=True, null=True)),
                (
                    "co_dms",
                    models.ManyToManyField(
                        blank=True, related_name="shared_campaigns", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="campaigns",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["created"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Seat",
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
                ("browser", models.CharField(blank=True, max_length=32)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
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
            name="Character",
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
                ("henchman", models.BooleanField(default=False)),
                ("absent", models.BooleanField(default=False)),
                ("character_class", models.CharField(blank=True, max_length=80, verbose_name="class")),
                ("level", models.CharField(blank=True, max_length=12)),
                ("hp", models.IntegerField(blank=True, null=True, verbose_name="hit points")),
                ("max_hp", models.IntegerField(blank=True, null=True, verbose_name="full hit points")),
                ("strength", models.CharField(blank=True, max_length=12)),
                ("dex", models.IntegerField(default=10, verbose_name="dexterity")),
                ("armour", models.CharField(blank=True, max_length=80)),
                ("shield", models.CharField(blank=True, max_length=80)),
                ("load", models.IntegerField(blank=True, null=True)),
                ("ac", models.IntegerField(blank=True, null=True, verbose_name="armour class")),
                ("move", models.IntegerField(blank=True, null=True)),
                ("routines", models.CharField(blank=True, max_length=4)),
                ("overrides", models.JSONField(blank=True, default=dict, verbose_name="figures")),
                ("xp", models.IntegerField(default=0, verbose_name="experience")),
                ("temporary_damage", models.IntegerField(default=0)),
                ("spent", models.JSONField(blank=True, default=dict, verbose_name="supplies")),
                ("effects", models.JSONField(blank=True, default=list)),
                ("weapons", models.JSONField(blank=True, default=list)),
                ("spells", models.JSONField(blank=True, default=list)),
                ("items", models.JSONField(blank=True, default=list)),
                ("notes", models.TextField(blank=True, max_length=10000)),
                ("dead", models.BooleanField(default=False)),
                ("deleted", models.DateTimeField(blank=True, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="characters",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="characters",
                        to="campaigns.seat",
                    ),
                ),
            ],
            options={
                "ordering": ["created"],
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="campaign",
            name="party_roller",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.seat",
            ),
        ),
        migrations.CreateModel(
            name="SeatRequest",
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
                ("browser", models.CharField(max_length=32, unique=True)),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="requests",
                        to="campaigns.seat",
                    ),
                ),
            ],
            options={
                "ordering": ["created"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SheetEdit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("author", models.CharField(max_length=80)),
                ("summary", models.TextField()),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="edits",
                        to="campaigns.character",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="SignInLink",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("expires", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TimePassed",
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
                ("what", models.CharField(max_length=80)),
                ("news", models.TextField()),
                ("changes", models.JSONField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="times_passed",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["-created"],
            },
        ),
        migrations.CreateModel(
            name="OwnEntry",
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
                ("kind", models.CharField(max_length=10)),
                ("key", models.TextField()),
                ("figures", models.JSONField()),
                ("deleted", models.DateTimeField(blank=True, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="own_entries",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["created"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "kind", "key"), name="one_entry_a_name")
                ],
            },
        ),
    ]
