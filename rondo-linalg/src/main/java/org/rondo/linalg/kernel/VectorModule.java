package org.rondo.linalg.kernel;

import org.jspecify.annotations.Nullable;

/**
 * The module of the Vector API. A JVM that resolves it at its start cannot use an AOT cache, so the launcher may leave it
 * out, and export in its place the package by which the JDK adds its own modules later.
 */
final class VectorModule {
    private static final String NAME = "jdk.incubator.vector";
    private static final String LOADERS_PACKAGE = "jdk.internal.module";

    private static boolean loaded = ModuleLayer.boot().findModule(NAME).isPresent();

    private VectorModule() {}

    static synchronized boolean isAvailable() {
        return loaded || Object.class.getModule().isExported(LOADERS_PACKAGE, VectorModule.class.getModule());
    }

    /** Returns why it cannot be loaded, as the end of a sentence; null once it is. */
    static synchronized @Nullable String load() {
        try {
            if (!loaded)
                Class.forName(LOADERS_PACKAGE + ".Modules")
                        .getMethod("loadModule", String.class)
                        .invoke(null, NAME);
            loaded = true;
            return null;
        } catch (ReflectiveOperationException refused) {
            return "because " + NAME + " cannot be loaded late (" + refused + "). Pass -J--add-modules=" + NAME + ".";
        }
    }
}
