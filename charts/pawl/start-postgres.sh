#!/bin/sh
# Starts the bundled Postgres. It relies on no image's entry point.
if [ ! -d "$PGDATA" ]; then
  rm -rf "$PGDATA.new"
  initdb --pgdata "$PGDATA.new" --username pawl --auth scram-sha-256 --pwfile /password/password --encoding UTF8 --no-locale
  echo "host all pawl all scram-sha-256" >"$PGDATA.new/pg_hba.conf"
  mv "$PGDATA.new" "$PGDATA"
fi
# A volume's fsGroup makes the folder writable by the group, which Postgres refuses.
chmod 700 "$PGDATA"
# It names a process of an earlier container, whose id may be in use again.
rm -f "$PGDATA/postmaster.pid"
# The Secret may have been made anew while the volume lasted.
echo "ALTER ROLE pawl PASSWORD '$(cat /password/password)'" | postgres --single postgres >/dev/null
exec postgres -c listen_addresses='*' -c unix_socket_directories= -c shared_buffers=256MB -c max_wal_size=2GB -c autovacuum_naptime=5s
