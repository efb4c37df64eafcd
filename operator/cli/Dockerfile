# `make images` builds the static binary and gives it as the context.
FROM scratch
COPY pawl /pawl
USER 65532:65532
ENTRYPOINT ["/pawl"]
