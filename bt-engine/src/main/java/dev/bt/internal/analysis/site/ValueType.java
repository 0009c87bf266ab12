package dev.bt.internal.analysis.site;

import java.util.List;

/**
 * The type that a value is sure to have, unless it is {@code empty}.
 *
 * @param classes the binary names of the classes whose declared methods it has, its own first
 */
public record ValueType(String name, List<String> classes) {
    public static final ValueType STRING = core("String", "java.lang.String");
    public static final ValueType NUMBER = core("Number", "java.lang.Number");
    public static final ValueType BOOL = core("Bool", "java.lang.Boolean");
    public static final ValueType ARRAY = core("Array", "dev.bt.internal.value.BtArray");
    public static final ValueType OBJECT = core("Object", "dev.bt.internal.value.BtObject");

    private static ValueType core(String name, String javaClass) {
        return new ValueType(name, List.of(javaClass));
    }
}
