#!/usr/bin/env bash
# Run a command beside a one-node SLURM on loopback, then remove that SLURM again.
# It kills a job that takes more memory than it asked for.
#
#     sudo apt-get install slurmctld slurmd slurm-client munge
#     sudo tests/workflow/slurm.sh .venv/bin/python -m pytest -m slurm
set -euo pipefail

# The job-step plugin drops SLURM_CONF, so the file has to be in its standard place.
conf=/etc/slurm/slurm.conf
if [ -e "$conf" ] || [ -n "${SLURM_CONF:-}" ] || pgrep -x 'slurm(ctl)?d' >/dev/null; then
    echo "This machine already has a SLURM set-up, which this script will not touch." >&2
    exit 1
fi
if [ "$(id -u)" != 0 ] || [ $# = 0 ]; then
    echo "usage, as root: $0 COMMAND [ARGUMENT ...]" >&2
    exit 2
fi

state=$(mktemp -d)
chmod 755 "$state"
daemons=()
stop() {
    scancel --user=root 2>/dev/null || true
    kill "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf "$conf" "$state"
}
trap stop EXIT

host=$(hostname -s)
mkdir -p "$(dirname "$conf")" "$state/controller" "$state/node"
cat >"$conf" <<CONF
ClusterName=loopback
SlurmctldHost=$host(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$state/munge.socket
SlurmUser=root
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
JobAcctGatherType=jobacct_gather/linux
JobAcctGatherFrequency=1
JobAcctGatherParams=OverMemoryKill
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=$host NodeAddr=127.0.0.1 CPUs=$(nproc) RealMemory=16000
PartitionName=main Nodes=$host Default=YES State=UP
CONF

mungekey --create --keyfile="$state/munge.key"
munged --foreground --force --key-file="$state/munge.key" --socket="$state/munge.socket" \
    --pid-file="$state/munge.pid" --seed-file="$state/munge.seed" 2>"$state/munge.log" &
daemons+=($!)
sleep 1
for daemon in slurmctld slurmd; do
    "$daemon" -D >"$state/$daemon.log" 2>&1 &
    daemons+=($!)
done

for _ in $(seq 30); do
    if [ "$(sinfo --noheader --format=%T 2>/dev/null)" = idle ]; then
        "$@"
        exit
    fi
    sleep 1
done
tail "$state"/*.log >&2
exit 1
