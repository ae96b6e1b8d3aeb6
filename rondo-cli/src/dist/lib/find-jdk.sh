# shellcheck shell=sh
# find_jdk sets $jdk to the home of a JDK 25 or later, or says how to get one and exits.

# Reads the release file, since starting each candidate to ask would take longer than a small job.
try_jdk() {
    [ -x "$1/bin/java" ] && [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return 1
    while IFS='=' read -r name value || [ -n "$name" ]; do
        if [ "$name" = JAVA_VERSION ]; then
            value=${value#\"}
            [ "${value%%[!0-9]*}" -ge 25 ] 2>/dev/null || return 1
            jdk=$1
            return 0
        fi
    done <"$1/release"
    return 1
}

find_jdk() {
    if [ -n "${RONDO_JAVA_HOME:-}" ]; then
        try_jdk "$RONDO_JAVA_HOME" && return
        echo "rondo: RONDO_JAVA_HOME is $RONDO_JAVA_HOME, which is not a JDK 25 or later." >&2
    else
        [ -n "${JAVA_HOME:-}" ] && try_jdk "$JAVA_HOME" && return
        jdk=$(command -v java) && jdk=$(readlink -f "$jdk") && try_jdk "${jdk%/bin/java}" && return
        for candidate in /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /usr/local/*jdk* /opt/*jdk* /opt/java/* \
            "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* "${HOME:-}"/.asdf/installs/java/* \
            "${HOME:-}"/.local/share/mise/installs/java/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
            "${HOME:-}"/Library/Java/JavaVirtualMachines/*/Contents/Home /opt/homebrew/opt/openjdk*/libexec/*/Contents/Home; do
            try_jdk "$candidate" && return
        done
        echo "rondo: Rondo needs a JDK 25 or later, and none was found." >&2
    fi
    echo "Install your system's package (openjdk-25-jdk, java-25-openjdk-devel) or download one from https://adoptium.net." >&2
    echo "If it is in an unusual place, set RONDO_JAVA_HOME to its folder." >&2
    exit 1
}
