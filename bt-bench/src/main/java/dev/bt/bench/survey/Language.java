package dev.bt.bench.survey;

import dev.bt.bench.Options;
import dev.bt.bench.Programs;
import dev.bt.bench.Scratch;
import dev.bt.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes the program that times cells on one side: their code and the settings, and then that side's driver. */
public enum Language {
    BT("survey.bt", "%s = %d\n", "CELLS = [\n%s]\n", """
            {file: '%s', input: '%s', work: fn(xs, ys) {
                let out = []
                for i in xs.len() {
                    let x = xs[i]
                    let y = ys[i]
                    %s
                    out.push(%s)
                }
                out
            }},
            """),
    PHP("survey.php", "<?php const %s = %d; ?>", "<?php $cells = [\n%s]; ?>", """
            ['file' => '%s', 'input' => '%s', 'work' => function (array &$xs, array $ys) {
                $out = [];
                for ($i = 0, $count = count($xs); $i < $count; $i++) {
                    %s
                    $out[] = %s;
                }
                return $out;
            }],
            """),
    NODE("survey.js", "const %s = %d;\n", "const cells = [\n%s];\n", """
            {file: '%s', input: '%s', work: (xs, ys) => {
                const out = [];
                for (let i = 0; i < xs.length; i++) {
                    const x = xs[i], y = ys[i];
                    %s
                    out.push(%s);
                }
                return out;
            }},
            """);

    public static final Path FOLDER = Options.HOME.resolve("builtins");

    private final String driver;
    private final String settingForm;
    private final String listForm;
    private final String cellForm;

    Language(String driver, String settingForm, String listForm, String cellForm) {
        this.driver = driver;
        this.settingForm = settingForm;
        this.listForm = listForm;
        this.cellForm = cellForm;
    }

    public static Language of(String side) {
        return valueOf(side.toUpperCase(Locale.ROOT));
    }

    /** Gives the command that prints a line for each cell: its results as JSON, and the nanoseconds for one. */
    public List<String> program(List<Cell> cells, Map<String, Integer> settings, Scratch scratch, Options options)
            throws IOException {
        StringBuilder list = new StringBuilder();
        for (Cell cell : cells) {
            List<String> lines = cell.use().code().getOrDefault(name().toLowerCase(Locale.ROOT), List.of()).stream()
                    .map(line -> this == PHP ? inPhp(line, cell.isAscii()) : line)
                    .toList();
            String statements = String.join("\n", lines.subList(0, lines.size() - 1));
            list.append(
                    cellForm.formatted(cell.operands(), cell.use().input(), statements, lines.get(lines.size() - 1)));
        }
        StringBuilder text = new StringBuilder();
        settings.forEach((name, value) -> text.append(settingForm.formatted(name, value)));
        text.append(listForm.formatted(list)).append(Files.readString(FOLDER.resolve(driver)));
        return command(scratch.write(driver, text.toString()), options);
    }

    /**
     * PHP gets its quick byte functions wherever the text is ASCII. Its operands stay in their arrays, since a variable
     * would make each change copy them.
     */
    private static String inPhp(String line, boolean isAscii) {
        return line.replace("mb?", isAscii ? "" : "mb_")
                .replace("/u?", isAscii ? "/" : "/u")
                .replaceAll("\\$([xy])\\b", "\\$$1s[\\$i]");
    }

    public List<String> command(Path file, Options options) {
        return switch (this) {
            case BT -> Programs.java(options.jvmFlags, Main.class, "run", file);
            case PHP -> Programs.php("BT_BENCH_PHP", "-dopcache.enable_cli=1", "-dmemory_limit=4G", file.toString());
            case NODE -> List.of(Programs.installed("BT_BENCH_NODE"), file.toString());
        };
    }
}
