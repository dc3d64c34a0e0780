"""Uses a manager through yarn-api-client, and prints what it saw as JSON."""

import json
import os
import re
import time
from pathlib import Path

from requests import HTTPError
from yarn_api_client import ResourceManager
from yarn_api_client.auth import SimpleAuth
from yarn_api_client.errors import APIError

URL = os.environ["HEDDLE_CLUSTER"]
HOUR = 3_600_000


def connect(token):
    def bearer(request):
        request.headers["Authorization"] = f"Bearer {token}"
        return request

    return ResourceManager([URL], auth=bearer)


manager = connect(os.environ["HEDDLE_TOKEN"])
administrator = connect(Path(os.environ["HEDDLE_STATE"], "token").read_text().strip())


def submit(name, command):
    app = manager.cluster_new_application().data["application-id"]
    manager.cluster_submit_application(
        {
            "application-id": app,
            "application-name": name,
            "resource": {"memory": 1024, "vCores": 1},
            "am-container-spec": {
                "commands": {"command": command},
                "environment": {"entry": [{"key": "WORD", "value": "hello"}]},
            },
        }
    )
    return app


def wait(app, state):
    while manager.cluster_application_state(app).data["state"] != state:
        time.sleep(0.05)
    return state


def status_of(call):
    try:
        call()
    except APIError as error:
        return int(re.search(r"status: (\d+)", str(error))[1])
    except HTTPError as error:
        return error.response.status_code


seen = {"state": manager.cluster_information().data["clusterInfo"]["state"]}
[node] = manager.cluster_nodes(states=["RUNNING"]).data["nodes"]["node"]
seen["node"] = manager.cluster_node(node["id"]).data["node"]

change = {"global-updates": {"entry": [{"key": "yarn.cluster.max-application-priority", "value": "5"}]}}
administrator.cluster_modify_scheduler_conf_mutation(change)
seen["properties"] = administrator.cluster_scheduler_conf_mutation().data["property"]

greeting = submit("greeting", "echo {{WORD}} 1><LOG_DIR>/stdout 2><LOG_DIR>/stderr")
wait(greeting, "FINISHED")
seen["finished"] = manager.cluster_application(greeting).data["app"]
seen["attempts"] = manager.cluster_application_attempts(greeting).data["appAttempts"]["appAttempt"]

sleeper = submit("sleeper", "sleep 600")
wait(sleeper, "RUNNING")
running = manager.cluster_applications(states=["RUNNING", "ACCEPTED"], user="analyst", queue="default")
seen["running"] = [app["name"] for app in running.data["apps"]["app"]]
seen["moved"] = [
    manager.cluster_change_application_queue(sleeper, "etl").data,
    manager.cluster_get_application_queue(sleeper).data,
]
seen["prioritized"] = [
    manager.cluster_change_application_priority(sleeper, 3).data,
    manager.cluster_get_application_priority(sleeper).data,
]
partition = manager.cluster_queue_partition(manager.cluster_scheduler_queue("etl"), "")
seen["queue"] = {
    "used": partition["absoluteUsedCapacity"],
    "hasRoom": manager.cluster_scheduler_queue_availability(partition, 50),
}
manager.cluster_application_kill(sleeper)
seen["killed"] = wait(sleeper, "KILLED")
seen["statistics"] = manager.cluster_application_statistics(states=["FINISHED", "KILLED"]).data["appStatInfo"]["statItem"]
seen["metrics"] = manager.cluster_metrics().data["clusterMetrics"]

reservation = manager.cluster_new_reservation().data["reservation-id"]
arrival = int(time.time() * 1000) + HOUR


def request(containers):
    stage = {
        "capability": {"memory": 1024, "vCores": 1},
        "num-containers": containers,
        "min-concurrency": containers,
        "duration": HOUR // 2,
    }
    definition = {
        "arrival": arrival,
        "deadline": arrival + HOUR,
        "reservation-requests": {"reservation-request-interpreter": 1, "reservation-request": [stage]},
    }
    return {"queue": "etl", "reservation-id": reservation, "reservation-definition": definition}


def reservations():
    return manager.cluster_reservations(queue="etl", include_resource_allocations=True).data["reservations"]


seen["refusals"] = {
    "tooLarge": status_of(lambda: manager.cluster_submit_reservation(request(3))),
    "unknown": status_of(lambda: manager.cluster_application("application_1_1")),
    "notAdministrator": status_of(lambda: manager.cluster_modify_scheduler_conf_mutation(change)),
    "noToken": status_of(lambda: ResourceManager([URL]).cluster_applications()),
}
manager.cluster_submit_reservation(request(2))
seen["reserved"] = reservations()
manager.cluster_update_reservation(request(1))
seen["updated"] = reservations()
manager.cluster_delete_reservation(reservation)
seen["deleted"] = reservations()

manager.session.auth = SimpleAuth("administrator")
seen["refusals"]["byName"] = status_of(manager.cluster_applications)
print(json.dumps(seen))
