from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models.functions import Cast, Length


def measure(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    changes = apps.get_model("decks", "Change").objects.using(schema_editor.connection.alias)
    changes.update(size=Length(Cast("effects", models.TextField())) + 100)


class Migration(migrations.Migration):
    dependencies = [("decks", "0004_seen_verdict")]

    operations = [
        migrations.AddField(
            model_name="change",
            name="size",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.RunPython(measure, migrations.RunPython.noop),
    ]
