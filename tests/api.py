"""A client that holds every answer of the API to the OpenAPI schema."""

import json
import re
from functools import cache

from django.test import Client
from jsonschema import Draft202012Validator


@cache
def strict_schema():
    """The published schema allows keys to be added. Here, one that it lacks is a fault."""
    # From an address of its own, since the test that first asks may have used up its requests.
    schema = Client(REMOTE_ADDR="192.0.2.250").get("/api/v1/schema/").json()
    for component in schema["components"]["schemas"].values():
        if "properties" in component:
            component["additionalProperties"] = False
    return schema


def described(response):
    """The response's JSON, once it has been found to be as the schema says."""
    assert response["Content-Type"] == "application/json"
    body, schema = json.loads(response.getvalue()), strict_schema()
    shape = {"$ref": "#/components/schemas/Errors"}
    if response.status_code < 300:
        route = re.sub(r"<\w+:(\w+)>", r"{\1}", response.resolver_match.route)
        operation = schema["paths"][f"/{route}"][response.request["REQUEST_METHOD"].lower()]
        shape = operation["responses"][str(response.status_code)]["content"]
        shape = shape["application/json"]["schema"]
    Draft202012Validator({**shape, "components": schema["components"]}).validate(body)
    return body


def answer(response, status=200):
    assert response.status_code == status, response.content
    return described(response)


def error(response, status):
    assert response.status_code == status, response.content
    return described(response)["errors"][0]
