# Three activities in a row, for a worker of your own such as worker-image/examples/add.rs.
#
#   pawl dev chain.yaml
#   PAWL_SERVER=http://127.0.0.1:7700 PAWL_QUEUE=math cargo run --example add
#   pawl --server http://127.0.0.1:7700 start chain --input 1 --wait
apiVersion: pawl.dev/v1alpha1
kind: TaskQueue
metadata: {name: math}
spec: {mode: External}
---
apiVersion: pawl.dev/v1alpha1
kind: WorkflowTemplate
metadata: {name: chain}
spec:
  steps:
  - {name: a, activity: {queue: math, type: add, input: "<% input %>"}}
  - {name: b, activity: {queue: math, type: add, input: "<% steps.a.output %>"}}
  - {name: c, activity: {queue: math, type: add, input: "<% steps.b.output %>"}}
