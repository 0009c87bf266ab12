package dev.bt.cases;

class TemplatesCasesTest extends CaseSuite {
    TemplatesCasesTest() {
        super("templates");
    }
}
