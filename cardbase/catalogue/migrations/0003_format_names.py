from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalogue", "0002_import_choices"),
    ]

    operations = [
        migrations.AddField(
            model_name="format",
            name="names",
            field=models.JSONField(
                blank=True, default=dict, verbose_name="names in other languages"
            ),
        ),
    ]
