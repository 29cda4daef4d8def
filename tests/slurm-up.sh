#!/usr/bin/env bash
# Starts a Slurm of two nodes, n1 and n2, on loopback, with its state in the current folder. Then it
# runs the command that it is given. Start it as root in new network and process namespaces: the
# first keeps the daemons to themselves, and the second ends them with the command.
set -euo pipefail
state=$PWD/cluster
mkdir -p "$state"/{controller,n1,n2}
chmod 755 "$PWD" "$state"

# Slurm resolves names with AI_ADDRCONFIG, which wants an address besides 127.0.0.1.
ip link set lo up
ip address add 127.0.0.2/8 dev lo

export SLURM_CONF=$state/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=tests
SlurmctldHost=$(uname -n | cut -d. -f1)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$state/munge
StateSaveLocation=$state/controller
SlurmctldPidFile=$state/controller.pid
SlurmdSpoolDir=$state/%n
SlurmdPidFile=$state/%n.pid
SlurmdParameters=config_overrides
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0
MailProg=/bin/true
KillWait=5
NodeName=n[1-2] NodeHostname=localhost NodeAddr=127.0.0.1 Port=[7001-7002] CPUs=1
PartitionName=all Nodes=ALL Default=YES
END

mungekey --create --keyfile "$state/key"
munged --force --socket "$state/munge" --key-file "$state/key" --origin 127.0.0.1 \
    --pid-file "$state/munge.pid" --seed-file "$state/seed" --log-file "$state/munge.log"
slurmctld -D >"$state/controller.log" 2>&1 &
slurmd -D -N n1 >"$state/n1.log" 2>&1 &
slurmd -D -N n2 >"$state/n2.log" 2>&1 &

for _ in $(seq 300); do
    if [ "$(sinfo --noheader --states=idle --format=%D 2>/dev/null)" = 2 ]; then
        "$@"
        exit
    fi
    sleep 0.2
done
tail "$state"/*.log
exit 1
