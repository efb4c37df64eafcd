# `make images` builds the static binary and gives it as the context, with the authorities that an object store is checked by.
FROM scratch
COPY pawl /pawl
COPY ca-certificates.crt /etc/ssl/certs/
USER 65532:65532
ENTRYPOINT ["/pawl"]
