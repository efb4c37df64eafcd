# Splits a video, transcodes its fragments in parallel, and merges them. After a crash, only unfinished fragments run.
# The video passes between the steps as files. Here it is eight lines of text, and transcoding makes them upper case.
apiVersion: pawl.dev/v1alpha1
kind: TaskQueue
metadata: {name: video}
spec:
  image: busybox:1.35
  slots: 2
  activities:
    split:
      script: for n in 0 1 2 3 4 5 6 7; do echo "scene $n" > "$PAWL_FILES_OUT/$n.ts"; done
    transcode:
      script: |
        echo "transcoding $(cat "$PAWL_FILES_IN/in.ts")"
        sleep 1
        tr a-z A-Z < "$PAWL_FILES_IN/in.ts" > "$PAWL_FILES_OUT/out.mp4"
    merge:
      script: cat "$PAWL_FILES_IN"/parts/*/out.mp4 > "$PAWL_FILES_OUT/video.mp4"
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
    forEach: {in: "<% range(size(steps.split.files)) %>", as: part, concurrency: 4}
    activity:
      queue: video
      type: transcode
      files: {in.ts: "<% steps.split.files[string(part) + '.ts'] %>"}
      attemptTimeout: 10m
    retry: {}
  - name: merge
    activity: {queue: video, type: merge, files: {parts: "<% steps.transcode.files %>"}}
  output: "<% steps.merge.files['video.mp4'] %>"   # a pointer, which `pawl files download` takes
