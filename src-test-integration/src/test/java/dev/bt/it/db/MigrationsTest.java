package dev.bt.it.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bt.engine.Engine;
import dev.bt.testing.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass(name = "{0}")
@MethodSource("dev.bt.it.db.TestDatabase#installed")
class MigrationsTest {
    private final TestDatabase kind;
    private Path files;
    private DbFixture db;
    private String migrate;

    MigrationsTest(TestDatabase kind) {
        this.kind = kind;
    }

    @BeforeEach
    void create(@TempDir Path folder) {
        db = kind.create("migrations", folder);
        files = folder.resolve("files");
        migrate = "print db.migrate('" + files + "')";
    }

    @AfterEach
    void close() {
        db.close();
    }

    private void write(String name, String text) {
        Folders.write(files.resolve(name), text);
    }

    @Test
    void nodesThatStartTogetherApplyEachFileOnce() throws Exception {
        write("00.sql", "create table log (n int)");
        IntStream.rangeClosed(10, 19).forEach(n -> write(n + ".sql", "insert into log values (" + n + ");"));
        try (Engine other = db.engineWith(Map.of())) {
            FutureTask<String> second = new FutureTask<>(() -> DbFixture.output(other, migrate + ".len()"));
            new Thread(second).start();
            assertThat(Integer.parseInt(db.output(migrate + ".len()")) + Integer.parseInt(second.get()))
                    .isEqualTo(11);
        }
        assertThat(db.output(migrate + "; print db.value('select count(*) from log')"))
                .isEqualTo("[]10");
        write("10.sql", "insert into log values (0);");
        assertThat(db.failure(migrate)).contains("10.sql has changed");
    }

    @Test
    void aFailureSaysWhereAndWhatWasApplied() {
        write("1.sql", "create table a (n int);");
        write("2.sql", "create table b (n int);\n\n-- next\ninsert into missing values (1);");
        boolean isUndone = kind == TestDatabase.SQLITE || kind.isPostgres();
        assertThat(db.failure(migrate))
                .contains(
                        "2.sql failed at line 4",
                        "applied before it: 1.sql",
                        isUndone ? "Nothing of this file was applied" : "statements before line 4 were applied");
        write("2.sql", (isUndone ? "create table b (n int);" : "") + "insert into b values (1);");
        assertThat(db.output(migrate)).isEqualTo("[\"2.sql\"]");
    }

    @Test
    void filesWorkAsPeopleSaveThem() {
        String trigger = switch (kind) {
            case SQLITE -> """
                    create trigger copy after insert on a begin
                        insert into b values (case when new.word is null then '' else new.word end);
                        update b set word = word || '!';
                    end;""";
            case MYSQL -> """
                    create trigger copy after insert on a for each row begin
                        if new.word is not null then insert into b values (new.word); end if;
                        update b set word = concat(word, if(true, '!', ''));
                    end;""";
            case MARIADB -> """
                    delimiter $$
                    create trigger copy after insert on a for each row begin insert into b values (concat(new.word, '!')); end$$
                    delimiter ;""";
            case POSTGRES, POSTGRES_DATA_SOURCE -> """
                    create function copy() returns trigger as $body$
                    begin insert into b values (new.word || $$!$$); return new; end; $body$ language plpgsql;
                    create trigger copy after insert on a for each row execute function copy();
                    select '{}'::jsonb ? 'key';""";
            case H2_DATA_SOURCE, H2_URL -> "insert into b values ($$é;?!$$);";
        };
        String text =
                "-- it's first; really\nbegin;\ncreate table a (word varchar(9)); /* ; */ create table b (word varchar(9));\n"
                        + trigger + "\ninsert into a values ('é;?');\ncommit;\n-- the end";
        write("1.SQL", "\uFEFF" + text.replace("\n", "\r\n"));
        write("._1.sql", "not SQL");
        write("notes.txt", "not SQL");
        assertThat(db.output(migrate + "; print db.value('select word from b')"))
                .isEqualTo("[\"1.SQL\"]é;?!");
        write("1.SQL", text + "\n");
        assertThat(db.output(migrate)).isEqualTo("[]");
    }

    /** The fixture is what the first release wrote. It must never change. */
    @Test
    void theTableOfAnEarlierReleaseOpens() throws IOException {
        try (InputStream stored = MigrationsTest.class.getResourceAsStream("migrations-table-1.sql")) {
            for (String statement : new String(stored.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .toList()) {
                db.output("db.exec(\"" + statement + "\")");
            }
        }
        write("001_item.sql", "create table item (name varchar(40));\n");
        write("002_tag.sql", "create table tag (label varchar(40));\n");
        assertThat(db.output(migrate)).isEqualTo("[\"002_tag.sql\"]");
    }

    @Test
    void numbersInNamesCountByTheirValue() {
        write("2_make.sql", "create table a (n int);");
        write("10_fill.sql", "insert into a values (1);");
        write("003_more.sql", "insert into a values (2);");
        assertThat(db.output(migrate)).isEqualTo("[\"2_make.sql\",\"003_more.sql\",\"10_fill.sql\"]");
    }

    @Test
    void aFileThatCannotRunInOneTransactionKeepsItsOwn() {
        assumeTrue(kind == TestDatabase.SQLITE || kind.isPostgres(), "Only these have VACUUM");
        write("1.sql", "create table a (n int not null);");
        write("2.sql", "begin;\ninsert into a values (1);\ninsert into a values (null);\ncommit;\nvacuum;");
        assertThat(db.failure(migrate)).contains("failed at line 3", "Nothing of this file was applied");
        write("2.sql", "begin; insert into a values (2); commit; vacuum; begin; insert into a values (3);");
        assertThat(db.output(migrate + "; print db.all('select n from a order by n')"))
                .isEqualTo("[\"2.sql\"][{\"n\":2},{\"n\":3}]");
    }
}
