package dev.bt.internal.platform;

import dev.bt.internal.compile.Compiler;
import dev.bt.internal.compile.lower.Lowering;
import dev.bt.internal.exec.Unit;
import dev.bt.internal.lib.regex.Regex;
import dev.bt.internal.syntax.Parser;
import dev.bt.internal.syntax.Source;
import dev.bt.internal.syntax.SyntaxTree;

/** Joins the parser, the compiler and the regex library. Nothing here is cached. */
public final class Units implements Lowering.Regexes {
    private Units() {}

    public static Unit of(SyntaxTree program) {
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
        return new Regex(source, flags);
    }
}
