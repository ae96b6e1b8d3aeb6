package org.rondo.collective;

/** The collective calls, as users know them. Ranks that make different ones disagree, even if data moves alike. */
public enum Collective {
    BARRIER("barrier", Pattern.BARRIER, false),
    SHIFT("shift", Pattern.SHIFT, true),
    BROADCAST("broadcast", Pattern.BROADCAST, true),
    REDUCE("reduce", Pattern.REDUCE, true),
    ALL_REDUCE("allReduce", Pattern.ALL_REDUCE, true),
    SCAN("scan", Pattern.SCAN, true),
    EXCLUSIVE_SCAN("exclusiveScan", Pattern.EXCLUSIVE_SCAN, true),
    GATHER("gather", Pattern.GATHER, true),
    SCATTER("scatter", Pattern.SCATTER, true),
    ALL_GATHER("allGather", Pattern.ALL_GATHER, true),
    REDUCE_SCATTER("reduceScatter", Pattern.REDUCE_SCATTER, true),
    ALL_TO_ALL("allToAll", Pattern.ALL_TO_ALL, true),
    ALL_GATHER_SIZES("uneven allGather", Pattern.ALL_GATHER, false),
    ALL_TO_ALL_SIZES("uneven allToAll", Pattern.ALL_TO_ALL, false),
    UNEVEN_ALL_TO_ALL("uneven allToAll", Pattern.UNEVEN_ALL_TO_ALL, false),

    /** The user gives the sizes both ways, so even an empty block is sent, to be checked. */
    PARTITIONED_ALL_TO_ALL("uneven allToAll", Pattern.UNEVEN_ALL_TO_ALL, false),
    EXACT_SUM("exactSum", Pattern.ALL_REDUCE, false),
    MIN_LOC("minLoc", Pattern.ALL_REDUCE, false),
    MAX_LOC("maxLoc", Pattern.ALL_REDUCE, false),
    BROADCAST_OBJECT("broadcastObject", Pattern.BROADCAST, false),
    GATHER_OBJECT_SIZES("gatherObjects", Pattern.ALL_GATHER, false),
    GATHER_OBJECTS("gatherObjects", Pattern.GATHER, false),
    ALL_GATHER_OBJECTS("allGatherObjects", Pattern.ALL_GATHER, false),
    SCATTER_OBJECT_SIZES("scatterObjects", Pattern.BROADCAST, false),
    SCATTER_OBJECTS("scatterObjects", Pattern.SCATTER, false),
    SPLIT("split", Pattern.ALL_GATHER, false),
    DUPLICATE("duplicate", Pattern.ALL_GATHER, false),
    GRID("grid", Pattern.ALL_GATHER, false),
    ALONG("along", Pattern.ALL_GATHER, false),
    WINDOW("window", Pattern.ALL_GATHER, false),
    WINDOW_REGIONS("window", Pattern.ALL_GATHER, false),
    FENCE("fence", Pattern.BARRIER, false),
    NODE("node", Pattern.ALL_GATHER, false),
    SUBTEAM("subteam", Pattern.ALL_GATHER, false);

    private final String label;
    private final Pattern pattern;
    private final boolean carriesUserData;

    Collective(String label, Pattern pattern, boolean carriesUserData) {
        this.label = label;
        this.pattern = pattern;
        this.carriesUserData = carriesUserData;
    }

    public String label() {
        return label;
    }

    public boolean hasRoot() {
        return pattern.hasRoot();
    }

    Pattern pattern() {
        return pattern;
    }

    /** Whether its count and operator mean anything to the user. */
    boolean carriesUserData() {
        return carriesUserData;
    }
}
