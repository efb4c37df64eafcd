#!/bin/sh
# Keeps a private Postgres up while stdin stays open, then stops it and removes its temporary
# folders. This script is a separate process, so that it cleans up even when Pawl is killed.
#
#   BIN      Postgres's programs
#   DATA_DIR holds the data, in postgres/
#   RUN      holds the socket, and is always removed
#   KEEP     set if DATA_DIR is to be kept
#   ACCOUNT  UID:GID to run Postgres as, since it will not run as root
#
# stdout is a lock file. Postgres inherits it, so the lock is held until every process has exited.
exec 3<&0 8>&1 </dev/null >&2
cd / || exit 1

stopping=
trap 'stopping=yes' USR1 TERM INT HUP
{
  read -r _ <&3
  while kill -s USR1 $$; do sleep 0.1; done
} 8>&- &
watcher=$!

clean_up() {
  kill -s KILL "$watcher"
  rm -rf "$RUN"
  [ -n "$KEEP" ] || rm -rf "$DATA_DIR"
}
trap clean_up EXIT

# Execs the program $1, on the data in folder $2.
exec_program() {
  program=$1 data=$2
  shift 2
  [ -n "$ACCOUNT" ] || exec "$BIN/$program" -D "$data" "$@"
  # The account may not be allowed into the folders above the data, but it can use a descriptor.
  exec setpriv --reuid "${ACCOUNT%:*}" --regid "${ACCOUNT#*:}" --clear-groups "$BIN/$program" -D /proc/self/fd/9/. "$@" 9<"$data"
}

data=$DATA_DIR/postgres
if [ ! -d "$data" ]; then
  rm -rf "$data.new"
  mkdir -m 700 "$data.new" || exit 1
  [ -z "$ACCOUNT" ] || chown "$ACCOUNT" "$data.new"
  sync=--no-sync
  [ -z "$KEEP" ] || sync=--no-instructions
  (exec_program initdb "$data.new" --username pawl --auth reject --encoding UTF8 --no-locale "$sync") || exit 1
  mv "$data.new" "$data"
fi

# Only the user who started Pawl may connect.
echo "local all pawl peer map=owner" >"$data/pg_hba.conf"
echo "owner \"$(id -un)\" pawl" >"$data/pg_ident.conf"
[ -z "$ACCOUNT" ] || chown "$ACCOUNT" "$RUN"
signal=QUIT
[ -z "$KEEP" ] || signal=INT

failures=0
while [ -z "$stopping" ] && [ "$failures" -lt 25 ]; do
  exec_program postgres "$data" -k "$RUN" -p 5432 -c listen_addresses= -c shared_buffers=256MB -c max_wal_size=2GB -c autovacuum_naptime=5s &
  postgres=$!
  wait "$postgres"
  # Postgres exits with 1 if it cannot start, which is usual for a moment after a crash.
  if [ $? = 1 ]; then failures=$((failures + 1)); else failures=0; fi
  while kill -s "$signal" "$postgres" 2>/dev/null; do sleep 0.01; done
  [ -n "$stopping" ] || sleep 0.2
done
