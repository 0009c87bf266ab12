package dev.bt.engine.internal;

import dev.bt.compile.Compiler;
import dev.bt.compile.lower.Lowering;
import dev.bt.lib.regex.Regex;
import dev.bt.runtime.Unit;
import dev.bt.syntax.Parser;
import dev.bt.syntax.Program;
import dev.bt.syntax.Source;

/** Joins the parser, the compiler and the regex library. Nothing here is cached. */
public final class Units implements Lowering.Regexes {
    private Units() {}

    public static Unit of(Program program) {
        return new Compiler(new Units()).compile(program);
    }

    static Unit ofFile(String name, byte[] utf8) {
        return of(Parser.parseFile(Source.decode(name, utf8)));
    }

    static Unit ofEval(String source) {
        return of(Parser.parseEval(Source.of("eval", source)));
    }

    @Override
    public Object of(String source, String flags) {
        return Regex.of(source, flags);
    }
}
