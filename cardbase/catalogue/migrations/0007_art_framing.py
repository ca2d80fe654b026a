from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalogue", "0006_card_log"),
    ]

    operations = [
        migrations.AddField(
            model_name="printing",
            name="framing",
            field=models.JSONField(blank=True, default=dict, editable=False),
        ),
    ]
