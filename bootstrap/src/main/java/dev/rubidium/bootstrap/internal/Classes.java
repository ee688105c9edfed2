package dev.rubidium.bootstrap.internal;

import java.lang.reflect.InvocationTargetException;
import java.util.Objects;

/** Loads the classes that a program's own configuration names. Names read from a store never come here. */
public final class Classes {
    private Classes() {}

    /** The class of that name, which must be of that kind. It is not initialized. */
    public static <T> Class<? extends T> load(String name, Class<T> kind) {
        ClassLoader loader = Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), Classes.class.getClassLoader());
        try {
            Class<?> found = Class.forName(name, false, loader);
            if (!kind.isAssignableFrom(found)) {
                throw new IllegalArgumentException("Class " + name + " does not implement " + kind.getName());
            }
            return found.asSubclass(kind);
        } catch (ClassNotFoundException e) {
            throw new IllegalArgumentException("There is no class '" + name + "' on the class path", e);
        } catch (LinkageError e) {
            throw new IllegalArgumentException("Class " + name + " cannot be loaded: " + e, e);
        }
    }

    /** Whether one of Rubidium's optional classes is there. A resource would not do: modules hide theirs from each other. */
    public static boolean isPresent(String name) {
        try {
            Class.forName(name, false, Classes.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    /** A new instance, from the public constructor without arguments. */
    public static <T> T instantiate(String name, Class<T> kind) {
        try {
            return load(name, kind).getConstructor().newInstance();
        } catch (InvocationTargetException e) {
            throw new IllegalArgumentException("The constructor of " + name + " threw " + e.getCause(), e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(
                    "Class " + name + " must be public, with a public constructor without arguments", e);
        }
    }
}
