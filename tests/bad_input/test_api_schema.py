"""Schemathesis makes requests from our own schema, sound and unsound, and checks each answer."""

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.bad_input.scene import DECKLIST

EXAMPLES = 6  # For each operation. Raise it for a deeper search.
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


def with_real_names(case, real):
    """Made-up ids would never get past a 404."""
    for part in (case.path_parameters, case.query, case.body):
        if isinstance(part, dict):
            part.update({name: real[name] for name in part.keys() & real.keys()})


@pytest.mark.slow
def test_every_answer_is_as_the_schema_says(staged):
    schema = schemathesis.openapi.from_url(f"{staged.site.url}/api/v1/schema/")
    real = {name: staged.values[name] for name in staged.values if name.endswith(("_id", "slug"))}
    real |= {"game": real["slug"], "format": "standard", "decklist": DECKLIST, "form": "json"}
    operations = [found.ok() for found in schema.get_all_operations()]
    served = set()

    def try_out(operation, session):
        modes = schemathesis.GenerationMode
        cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in modes])

        @settings(
            max_examples=EXAMPLES,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(case=cases, dice=st.randoms(use_true_random=True))
        def call(case, dice):
            with_real_names(case, {k: v for k, v in real.items() if dice.random() < 0.9})
            for headers in ({}, {"Authorization": f"Bearer {staged.token}"}):
                answer = case.call(session=session, headers=headers, allow_redirects=False)
                case.validate_response(answer, checks=CHECKS)
                if answer.status_code < 300:
                    served.add(operation.label)

        call()

    with requests.Session() as session:
        # The deck goes to the bin last.
        for operation in sorted(operations, key=lambda each: each.method.upper() == "DELETE"):
            try_out(operation, session)
    assert len(served) > len(operations) * 2 / 3
