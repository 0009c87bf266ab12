package dev.bt.internal.lib;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.internal.compile.builtin.BuiltinTable;
import dev.bt.internal.exec.Declaration;
import java.util.List;
import org.junit.jupiter.api.Test;

class StandardLibraryTest {
    @Test
    void listsEveryClassThatHasAGlobalWithACapital() {
        List<Class<?>> classes = StandardLibrary.MODULES.stream()
                .flatMap(module -> module.builtins().stream())
                .toList();

        assertThat(new BuiltinTable(classes, classes, null).declarations())
                .filteredOn(builtin -> builtin.receiver() == null
                        && Character.isUpperCase(builtin.name().charAt(0)))
                .extracting(Declaration::owner)
                .hasSameElementsAs(StandardLibrary.WITH_CONSTANTS.stream()
                        .map(Class::getName)
                        .toList());
    }
}
