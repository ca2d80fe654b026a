import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalogue", "0006_card_log"),
        ("workshop", "0002_bundling"),
    ]

    operations = [
        migrations.CreateModel(
            name="EarlierVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "of",
                    models.CharField(
                        choices=[("definition", "Definition"), ("layout", "Layout")], max_length=10
                    ),
                ),
                ("text", models.TextField(blank=True)),
                ("how_to_play", models.TextField(blank=True)),
                ("renames", models.JSONField(default=list)),
                ("replaced_at", models.DateTimeField(auto_now_add=True)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="earlier_versions",
                        to="catalogue.game",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
    ]
