import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import annotation.models.labels


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Import",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.TextField()),
                (
                    "upload",
                    models.TextField(
                        blank=True,
                        help_text="A tar of the files sent, kept in storage while it may be needed.",
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.TextField()),
                (
                    "task",
                    models.CharField(help_text="The dotted name of its function.", max_length=200),
                ),
                ("arguments", models.JSONField(default=dict)),
                ("queue", models.CharField(max_length=5)),
                (
                    "role",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (0, "No access"),
                            (1, "Annotator"),
                            (2, "Curator"),
                            (3, "Manager"),
                        ],
                        default=2,
                        help_text="Who may cancel or retry it.",
                    ),
                ),
                (
                    "signature",
                    models.CharField(help_text="Equal for requests that coalesce.", max_length=64),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "waiting"),
                            ("running", "running"),
                            ("done", "done"),
                            ("failed", "failed"),
                            ("cancelled", "cancelled"),
                        ],
                        db_index=True,
                        default="queued",
                        max_length=9,
                    ),
                ),
                ("attempt", models.PositiveIntegerField(default=0)),
                (
                    "process",
                    models.TextField(blank=True, help_text="The host and process that run it."),
                ),
                ("progress", models.FloatField(default=0)),
                ("message", models.TextField(blank=True)),
                ("error", models.TextField(blank=True)),
                ("result", models.JSONField(null=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("started", models.DateTimeField(null=True)),
                ("heartbeat", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Project",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, unique=True)),
                ("is_sample", models.BooleanField(default=False)),
                (
                    "corpus_version",
                    models.PositiveIntegerField(
                        default=0, help_text="Goes up when papers come, go or become test papers."
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="ImportPart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "options",
                    models.JSONField(default=dict, help_text="The fields of `ReadOptions`."),
                ),
                ("report", models.JSONField(help_text="A `Report`, once it has ended.", null=True)),
                (
                    "whole",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parts",
                        to="annotation.import",
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.job",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=150)),
                (
                    "role",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (0, "No access"),
                            (1, "Annotator"),
                            (2, "Curator"),
                            (3, "Manager"),
                        ],
                        default=0,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="annotation.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Guideline",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("text", models.TextField(blank=True, help_text="Markdown.")),
                ("rule_rows", models.JSONField(default=list)),
                (
                    "change",
                    models.TextField(blank=True, help_text="What is new, for the annotators."),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotation.member",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="guidelines",
                        to="annotation.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Paper",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField(help_text="The `doc` of its records.")),
                ("title", models.TextField(blank=True)),
                ("doi", models.TextField(blank=True)),
                ("pmid", models.TextField(blank=True)),
                ("pmcid", models.TextField(blank=True)),
                ("file", models.TextField(blank=True)),
                ("sentence_count", models.PositiveIntegerField(default=0)),
                ("imported", models.DateTimeField(help_text="When it became whole.", null=True)),
                ("test_since", models.DateTimeField(null=True)),
                (
                    "job",
                    models.ForeignKey(
                        help_text="While it is not whole, the job that is writing or deleting it.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotation.job",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.project",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="job",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="jobs",
                to="annotation.project",
            ),
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.PositiveSmallIntegerField(
                        choices=[(0, "No access"), (1, "Annotator"), (2, "Curator"), (3, "Manager")]
                    ),
                ),
                ("token_hash", models.CharField(max_length=64, unique=True)),
                ("expires", models.DateTimeField()),
                (
                    "invited_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.member",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="annotation.project",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="import",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="imports",
                to="annotation.project",
            ),
        ),
        migrations.CreateModel(
            name="Gold",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "requested",
                    models.CharField(
                        blank=True,
                        help_text="A digest of the inputs when `job` was asked for.",
                        max_length=64,
                    ),
                ),
                (
                    "scheme",
                    models.CharField(
                        choices=[
                            ("meaning", "by the author's meaning"),
                            ("cue", "by the presence of a cue"),
                        ],
                        max_length=8,
                    ),
                ),
                (
                    "method",
                    models.CharField(
                        choices=[
                            ("adjudication", "Unanimous labels, and a curator decides the rest"),
                            ("majority", "The majority, and a curator decides ties"),
                            ("person", "One person's corrected labels"),
                        ],
                        default="adjudication",
                        max_length=12,
                    ),
                ),
                ("size", models.PositiveIntegerField(default=0)),
                (
                    "version",
                    models.PositiveIntegerField(
                        default=0, help_text="Goes up when a label changes."
                    ),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(default=0, help_text="Goes up at every write."),
                ),
                (
                    "errors_seen",
                    models.BooleanField(
                        default=False,
                        help_text="Somebody has seen where a model disagrees with it.",
                    ),
                ),
                (
                    "model_assisted",
                    models.BooleanField(default=False, help_text="It has changed since then."),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotation.job",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="annotation.member",
                    ),
                ),
                ("papers", models.ManyToManyField(related_name="golds", to="annotation.paper")),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="golds",
                        to="annotation.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Comparison",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("gold_version", models.PositiveIntegerField(null=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("entrants", models.JSONField(help_text="Ids of runs, `starter` or `light`.")),
                (
                    "results",
                    models.JSONField(
                        default=list, help_text="A `Result` for each that was scored."
                    ),
                ),
                ("notes", models.JSONField(default=list)),
                (
                    "folder",
                    models.TextField(blank=True, help_text="Its `Predictions`, once it is whole."),
                ),
                (
                    "gold",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotation.gold",
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotation.job",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="comparisons",
                        to="annotation.project",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("test", "Test"),
                            ("imported", "Imported"),
                            ("adjudication", "Adjudication"),
                            ("review", "Review"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "scheme",
                    models.CharField(
                        choices=[
                            ("meaning", "by the author's meaning"),
                            ("cue", "by the presence of a cue"),
                        ],
                        default="meaning",
                        max_length=8,
                    ),
                ),
                ("asks_scopes", models.BooleanField(default=False)),
                (
                    "overlap",
                    models.PositiveSmallIntegerField(
                        default=100, help_text="The percentage of sentences that everyone labels."
                    ),
                ),
                (
                    "people_each",
                    models.PositiveSmallIntegerField(
                        default=1, help_text="How many people label each of the other sentences."
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("papers", models.ManyToManyField(related_name="rounds", to="annotation.paper")),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="annotation.project",
                    ),
                ),
                (
                    "settles",
                    models.OneToOneField(
                        help_text="For an adjudication, the round whose disagreements it decides.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="adjudication",
                        to="annotation.round",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="gold",
            name="round",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="gold",
                to="annotation.round",
            ),
        ),
        migrations.CreateModel(
            name="AgreementReport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "requested",
                    models.CharField(
                        blank=True,
                        help_text="A digest of the inputs when `job` was asked for.",
                        max_length=64,
                    ),
                ),
                ("figures", models.JSONField(null=True)),
                (
                    "evidence",
                    models.JSONField(
                        default=dict,
                        help_text="The disputed sentences of each paper, section, rule and word.",
                    ),
                ),
                (
                    "computed",
                    models.DateTimeField(help_text="When the labels were read.", null=True),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotation.job",
                    ),
                ),
                (
                    "round",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="agreement_report",
                        to="annotation.round",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("gold_version", models.PositiveIntegerField(null=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("name", models.CharField(max_length=200)),
                ("method", models.CharField(default="medlock", max_length=20)),
                ("settings", models.JSONField(default=dict)),
                (
                    "domains",
                    models.JSONField(default=list, help_text="Ids of the rounds it learns from."),
                ),
                ("uploaded", models.BooleanField(default=False)),
                (
                    "inputs_file",
                    models.TextField(blank=True, help_text="What it learned from, frozen."),
                ),
                (
                    "papers_used",
                    models.JSONField(default=list, help_text="Ids of those it could learn from."),
                ),
                (
                    "validation_papers",
                    models.JSONField(default=list, help_text="Ids of those that stopped it."),
                ),
                (
                    "model_file",
                    models.TextField(
                        blank=True, help_text="Its name in storage, once it is whole."
                    ),
                ),
                ("additions_folder", models.TextField(blank=True)),
                ("table_2_folder", models.TextField(blank=True)),
                (
                    "curves",
                    models.JSONField(
                        default=list, help_text="Its growing `Curve` and the baseline's."
                    ),
                ),
                ("result", models.JSONField(help_text="A `Result` on its gold.", null=True)),
                ("report", models.JSONField(default=dict, help_text="A `Report`.")),
                ("figure_1", models.JSONField(help_text="A `FigureOne`.", null=True)),
                (
                    "figure_1_job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotation.job",
                    ),
                ),
                (
                    "gold",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotation.gold",
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotation.job",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="runs",
                        to="annotation.project",
                    ),
                ),
                (
                    "validation",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotation.gold",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Ranking",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=250)),
                (
                    "model_file",
                    models.TextField(blank=True, help_text="Empty for the starter model."),
                ),
                ("folder", models.TextField(help_text="Where its arrays are in storage.")),
                ("corpus_version", models.PositiveIntegerField()),
                ("teaching_version", models.PositiveIntegerField(default=0)),
                (
                    "last_decision",
                    models.BigIntegerField(default=0, help_text="The newest that it learned from."),
                ),
                ("taught", models.BooleanField(default=False)),
                (
                    "lesson",
                    models.JSONField(
                        default=dict, help_text="If taught: what it offers, and its gain."
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rankings",
                        to="annotation.project",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rankings",
                        to="annotation.run",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SeedSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("recipe", models.JSONField(help_text="The fields of a `Recipe`.")),
                ("corpus_version", models.PositiveIntegerField()),
                ("frozen", models.DateTimeField(help_text="When the corpus was read.")),
                (
                    "sample_file",
                    models.TextField(help_text="Its `Sample`, with sentence ids for rows."),
                ),
                (
                    "drawn_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="annotation.member",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seed_sets",
                        to="annotation.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sentence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("paragraph", models.PositiveIntegerField(default=0)),
                ("section", models.TextField(blank=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("title", "Title"),
                            ("heading", "Heading"),
                            ("body", "Body"),
                            ("caption", "Caption"),
                        ],
                        default="body",
                        max_length=8,
                    ),
                ),
                ("text", models.TextField()),
                ("fingerprint", models.BigIntegerField()),
                (
                    "paper",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sentences",
                        to="annotation.paper",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="annotation.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SeedDecision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.UUIDField(
                        default=uuid.uuid4, help_text="Makes a repeated save harmless.", unique=True
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("read", "Read"),
                            ("audit", "Audit"),
                            ("start", "Taken with the draw"),
                            ("take", "Take"),
                            ("refuse", "Refuse"),
                            ("undo", "Undo"),
                        ],
                        max_length=6,
                    ),
                ),
                ("pattern", models.TextField(blank=True)),
                (
                    "hedged",
                    models.BooleanField(
                        help_text="A sentence's class, or null if it is left out; the class a pattern sweeps.",
                        null=True,
                    ),
                ),
                ("current", models.BooleanField(default=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="annotation.member",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seed_decisions",
                        to="annotation.project",
                    ),
                ),
                (
                    "undoes",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="undo",
                        to="annotation.seeddecision",
                    ),
                ),
                (
                    "seed_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to="annotation.seedset",
                    ),
                ),
                (
                    "sentence",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.sentence",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="GoldLabel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "label",
                    models.CharField(
                        choices=[
                            ("spec", "hedged"),
                            ("nspec", "not hedged"),
                            ("not_a_sentence", "not a sentence"),
                            ("skip", "skipped"),
                            ("", "withdrawn"),
                        ],
                        max_length=14,
                    ),
                ),
                ("hedges", annotation.models.labels.HedgesField(default=tuple)),
                ("rule", models.CharField(blank=True, max_length=100)),
                (
                    "gold",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="labels",
                        to="annotation.gold",
                    ),
                ),
                (
                    "sentence",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="gold_labels",
                        to="annotation.sentence",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Doubt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("note", models.TextField(blank=True)),
                (
                    "after",
                    models.PositiveBigIntegerField(
                        help_text="The id of the ruling that stood, or 0. A later one answers the doubt."
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="annotation.member",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="doubts",
                        to="annotation.round",
                    ),
                ),
                (
                    "sentence",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="doubts",
                        to="annotation.sentence",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Disagreement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "labels differ"),
                            ("doubted", "sent back"),
                            ("referred", "with its authors"),
                            ("outvoted", "settled without a curator"),
                            ("cues", "cues differ"),
                            ("left_out", "not a sentence"),
                            ("slip", "a slip, corrected"),
                            ("decided", "decided by a curator"),
                        ],
                        max_length=8,
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="disagreements",
                        to="annotation.round",
                    ),
                ),
                (
                    "sentence",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="disagreements",
                        to="annotation.sentence",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.UUIDField(
                        default=uuid.uuid4, help_text="Makes a repeated save harmless.", unique=True
                    ),
                ),
                (
                    "label",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("spec", "hedged"),
                            ("nspec", "not hedged"),
                            ("not_a_sentence", "not a sentence"),
                            ("skip", "skipped"),
                            ("", "withdrawn"),
                        ],
                        max_length=14,
                    ),
                ),
                ("hedges", annotation.models.labels.HedgesField(default=tuple)),
                ("unsure", models.BooleanField(default=False)),
                ("note", models.TextField(blank=True)),
                (
                    "step",
                    models.CharField(
                        choices=[
                            ("import", "Import"),
                            ("labelling", "Labelling"),
                            ("correction", "Correction"),
                            ("adjudication", "Adjudication"),
                            ("review", "Review"),
                            ("reading", "Reading"),
                        ],
                        max_length=12,
                    ),
                ),
                ("rule", models.CharField(blank=True, max_length=100)),
                ("independent", models.BooleanField(default=True)),
                ("current", models.BooleanField(default=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "guideline",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="annotation.guideline",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="decisions",
                        to="annotation.member",
                    ),
                ),
                (
                    "offered_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="annotation.ranking",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to="annotation.round",
                    ),
                ),
                (
                    "sentence",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to="annotation.sentence",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("expires", models.DateTimeField()),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to="annotation.member",
                    ),
                ),
                (
                    "sentence",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.sentence",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Share",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("submitted", models.DateTimeField(null=True)),
                ("left", models.DateTimeField(null=True)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="shares",
                        to="annotation.member",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="shares",
                        to="annotation.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "place",
                    models.PositiveIntegerField(help_text="The sentence's place in the round."),
                ),
                ("common", models.BooleanField(help_text="Everyone in the round labels it.")),
                (
                    "sentence",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to="annotation.sentence",
                    ),
                ),
                (
                    "share",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to="annotation.share",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sign",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("value", models.BigIntegerField()),
                (
                    "paper",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="signs",
                        to="annotation.paper",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Strike",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="annotation.member",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="strikes",
                        to="annotation.project",
                    ),
                ),
                (
                    "sentence",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.sentence",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Teaching",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("from_nothing", models.BooleanField(default=False)),
                (
                    "learns",
                    models.BooleanField(default=True, help_text="Whether decisions retrain it."),
                ),
                ("added", models.JSONField(default=list)),
                ("banned", models.JSONField(default=list)),
                (
                    "version",
                    models.PositiveIntegerField(
                        default=0, help_text="Goes up with any change above."
                    ),
                ),
                (
                    "start_file",
                    models.TextField(blank=True, help_text="The run, as imitated by a cue model."),
                ),
                ("index_folder", models.TextField(blank=True)),
                (
                    "index_version",
                    models.PositiveIntegerField(default=0, help_text="The corpus version indexed."),
                ),
                (
                    "project",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation.project",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotation.run",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("token_hash", models.CharField(max_length=64, unique=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("last_used", models.DateField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="GoldVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "method",
                    models.CharField(
                        choices=[
                            ("adjudication", "Unanimous labels, and a curator decides the rest"),
                            ("majority", "The majority, and a curator decides ties"),
                            ("person", "One person's corrected labels"),
                        ],
                        max_length=12,
                    ),
                ),
                ("size", models.PositiveIntegerField()),
                ("added", models.PositiveIntegerField()),
                ("changed", models.PositiveIntegerField()),
                ("removed", models.PositiveIntegerField()),
                ("model_assisted", models.BooleanField()),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "gold",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="versions",
                        to="annotation.gold",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("gold", "number"), name="one_gold_version")
                ],
            },
        ),
        migrations.CreateModel(
            name="Exposure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="exposures",
                        to="annotation.member",
                    ),
                ),
                (
                    "paper",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="exposures",
                        to="annotation.paper",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("member", "paper"), name="one_exposure")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="paper",
            constraint=models.UniqueConstraint(
                condition=models.Q(("imported__isnull", False)),
                fields=("project", "key"),
                name="one_paper_a_key",
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                fields=("project", "name"), name="one_member_a_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                fields=("project", "user"), name="one_member_an_account"
            ),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "queued")),
                fields=("signature",),
                name="one_waiting_request",
            ),
        ),
        migrations.AddConstraint(
            model_name="guideline",
            constraint=models.UniqueConstraint(
                fields=("project", "version"), name="one_guideline_a_version"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "review")),
                fields=("project",),
                name="one_review_a_project",
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.CheckConstraint(
                condition=models.Q(("overlap__lte", 100), ("people_each__gte", 1)),
                name="possible_design",
            ),
        ),
        migrations.AddConstraint(
            model_name="gold",
            constraint=models.CheckConstraint(
                condition=models.Q(("method", "person"), ("person", None), _negated=True),
                name="gold_names_its_person",
            ),
        ),
        migrations.AddConstraint(
            model_name="sentence",
            constraint=models.UniqueConstraint(
                fields=("paper", "position"), name="one_sentence_a_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="seeddecision",
            constraint=models.UniqueConstraint(
                condition=models.Q(("current", True)),
                fields=("sentence",),
                name="one_verdict_a_seed",
            ),
        ),
        migrations.AddConstraint(
            model_name="seeddecision",
            constraint=models.UniqueConstraint(
                condition=models.Q(("current", True), models.Q(("pattern", ""), _negated=True)),
                fields=("seed_set", "hedged", "pattern"),
                name="one_choice_a_pattern",
            ),
        ),
        migrations.AddConstraint(
            model_name="seeddecision",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("kind__in", ["read", "audit"]),
                        ("pattern", ""),
                        ("sentence__isnull", False),
                    ),
                    models.Q(
                        ("hedged__isnull", False),
                        ("kind__in", ["start", "take", "refuse"]),
                        ("sentence", None),
                        models.Q(("pattern", ""), _negated=True),
                    ),
                    models.Q(("current", False), ("kind", "undo"), ("undoes__isnull", False)),
                    _connector="OR",
                ),
                name="seed_decision_has_its_subject",
            ),
        ),
        migrations.AddConstraint(
            model_name="goldlabel",
            constraint=models.UniqueConstraint(fields=("gold", "sentence"), name="one_gold_label"),
        ),
        migrations.AddConstraint(
            model_name="goldlabel",
            constraint=models.CheckConstraint(
                condition=models.Q(("label__in", ["spec", "nspec"])), name="gold_is_a_label"
            ),
        ),
        migrations.AddConstraint(
            model_name="doubt",
            constraint=models.UniqueConstraint(
                fields=("round", "sentence", "after"), name="one_doubt"
            ),
        ),
        migrations.AddIndex(
            model_name="disagreement",
            index=models.Index(fields=["round", "state", "sentence"], name="disagreement_queues"),
        ),
        migrations.AddConstraint(
            model_name="disagreement",
            constraint=models.UniqueConstraint(
                fields=("round", "sentence"), name="one_disagreement"
            ),
        ),
        migrations.AddIndex(
            model_name="decision",
            index=models.Index(fields=["round", "member", "id"], name="decisions_in_order"),
        ),
        migrations.AddIndex(
            model_name="decision",
            index=models.Index(
                condition=models.Q(("current", True), ("label", "not_a_sentence")),
                fields=["round", "sentence"],
                name="struck_sentences",
            ),
        ),
        migrations.AddConstraint(
            model_name="decision",
            constraint=models.UniqueConstraint(
                condition=models.Q(("current", True)),
                fields=("round", "member", "sentence"),
                name="one_current_decision",
            ),
        ),
        migrations.AddConstraint(
            model_name="decision",
            constraint=models.CheckConstraint(
                condition=models.Q(("label__in", ["spec", "nspec", "not_a_sentence", "skip", ""])),
                name="known_label",
            ),
        ),
        migrations.AddConstraint(
            model_name="share",
            constraint=models.UniqueConstraint(fields=("round", "member"), name="one_share_each"),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.UniqueConstraint(
                fields=("share", "place"), name="one_sentence_a_place"
            ),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.UniqueConstraint(fields=("share", "sentence"), name="one_assignment"),
        ),
        migrations.AddConstraint(
            model_name="sign",
            constraint=models.UniqueConstraint(fields=("project", "value"), name="one_sign_each"),
        ),
    ]
