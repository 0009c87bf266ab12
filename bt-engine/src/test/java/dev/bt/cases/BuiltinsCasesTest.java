package dev.bt.cases;

class BuiltinsCasesTest extends CaseSuite {
    BuiltinsCasesTest() {
        super("builtins");
    }
}
