#!/bin/sh
# A whole worker, with curl and jq. It serves the activity `add` on the queue PAWL_QUEUE of PAWL_SERVER.
# It sends no heartbeat while it works, so a task must take less than 15 s.
set -eu

url=$PAWL_SERVER/v1/namespaces/${PAWL_NAMESPACE:-default}/queues/$PAWL_QUEUE/exchange
worker=$(uname -n)/$(od -An -N8 -tx1 /dev/urandom | tr -d ' ')
request=$(jq -n --arg worker "$worker" '{$worker, want: 1}')

while true; do
  # A request is sent until it is answered. Its results count once, however often they arrive.
  if ! reply=$(printf %s "$request" | curl --silent --show-error --fail --max-time 30 --data-binary @- \
    ${PAWL_TOKEN:+--oauth2-bearer "$PAWL_TOKEN"} "$url"); then
    sleep 1
    continue
  fi
  request=$(printf %s "$reply" | jq --arg worker "$worker" '
    def result:
      if .type != "add" then {error: {type: "StartFailed", message: "no activity of type \(.type)"}}
      elif (.input | type) != "number" then {error: {type: "InvalidInput", message: "not a number", retryable: false}}
      else {output: (.input + 1)} end;
    {$worker, token, want: 1, results: [.tasks[] | {attempt} + result]}')
done
