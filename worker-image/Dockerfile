# `make images` builds the static binary and gives it as the context.
FROM scratch
COPY pawl-worker /pawl-worker
USER 65532:65532
ENTRYPOINT ["/pawl-worker"]
