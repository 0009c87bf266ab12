package dev.bt.cases;

class LanguageCasesTest extends CaseSuite {
    LanguageCasesTest() {
        super("language");
    }
}
