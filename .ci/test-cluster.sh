# shellcheck shell=bash
# A cluster on one machine: the hosts a, b and c are network namespaces on a bridge. A script that runs as root from the
# project's root sources this, and the cluster lasts until that script exits.

scratch=$(mktemp -d /tmp/rondo-XXXXXX)
net=$(basename "$scratch")

remove_cluster() {
    for name in a b c switch; do
        ip netns pids "$net-$name" 2>/dev/null | xargs -r kill -KILL || true
        ip netns delete "$net-$name" 2>/dev/null || true
    done
    rm -rf "$scratch"
}
trap remove_cluster EXIT
trap 'exit 1' INT TERM

cp .ci/remote-shell "$scratch/shell"
echo "127.0.0.1 localhost" >"$scratch/hosts"
ip netns add "$net-switch"
ip -n "$net-switch" link add name switch up type bridge
number=0
for host in a b c; do
    number=$((number + 1))
    echo "10.77.0.$number $host" >>"$scratch/hosts"
    ip netns add "$net-$host"
    ip -n "$net-switch" link add name "to-$host" up master switch type veth peer name eth0 netns "$net-$host"
    ip -n "$net-$host" link set eth0 addrgenmode none
    ip -n "$net-$host" address add "10.77.0.$number/24" dev eth0
    ip -n "$net-$host" link set eth0 up
    ip -n "$net-$host" link set lo up
done

# Runs a command on host a, so that no traffic leaves the namespaces. An MPI launcher there can reach the other hosts.
on_first_host() {
    local words=(
        env -C "$PWD" RONDO_CACHE="${RONDO_CACHE:-}" JAVA_HOME="${JAVA_HOME:-}" RONDO_JAVA_HOME="${RONDO_JAVA_HOME:-}"
        OMPI_MCA_plm_rsh_agent="$scratch/shell" PRTE_MCA_plm_ssh_agent="$scratch/shell"
        HYDRA_LAUNCHER=rsh HYDRA_LAUNCHER_EXEC="$scratch/shell" "$@"
    )
    "$scratch/shell" a "${words[*]@Q}"
}
