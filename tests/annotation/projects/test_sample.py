from django.contrib.auth.models import User
from django.urls import reverse

from annotation.models import Decision, Job, Project, Run
from annotation.review.rankings import current_ranking


def test_one_click_loads_a_sample_with_every_step_populated(client_of):
    page = client_of(User.objects.create_user("first")).post(
        reverse("projects:sample"), follow=True
    )
    project = Project.objects.get()

    assert "made up" in page.text
    assert "model-labelled" in page.text
    assert list(Job.objects.exclude(state="done").values_list("title", "error")) == []
    gold = project.golds.get()
    assert 0 < gold.labels.count() < sum(paper.sentence_count for paper in gold.papers.all())
    assert Run.objects.get().model_file
    assert current_ranking(project)
    hedged = Decision.objects.filter(label="spec").select_related("sentence")
    cues = {hedge.words(each.sentence.text) for each in hedged for hedge in each.hedges}
    assert {"suggest", "may", "remains unclear"} <= cues
