# Splits a video, transcodes its fragments in parallel, and merges them. After a crash, only unfinished fragments run.
# The scripts only say what real ones would do.
apiVersion: pawl.dev/v1alpha1
kind: TaskQueue
metadata: {name: video}
spec:
  image: busybox:1.35
  slots: 2
  activities:
    split:
      script: echo '["0.ts", "1.ts", "2.ts", "3.ts", "4.ts", "5.ts", "6.ts", "7.ts"]' > "$PAWL_OUTPUT"
    transcode:
      script: |
        echo "transcoding $(cat)"
        sleep 1
        sed 's/\.ts/.mp4/' "$PAWL_INPUT" > "$PAWL_OUTPUT"
    merge:
      script: echo "merging $(cat)"
---
apiVersion: pawl.dev/v1alpha1
kind: Workflow
metadata: {name: video}
spec:
  input: holiday.mov
  steps:
  - name: split
    activity: {queue: video, type: split, input: "<% input %>"}
  - name: transcode
    forEach: {in: "<% steps.split.output %>", as: fragment, concurrency: 4}
    activity: {queue: video, type: transcode, input: "<% fragment %>", attemptTimeout: 10m}
    retry: {}
  - name: merge
    activity: {queue: video, type: merge, input: "<% steps.transcode.output %>"}
  output: "<% steps.transcode.output %>"
