module example {
    requires transitive org.rondo;

    exports example;
}
