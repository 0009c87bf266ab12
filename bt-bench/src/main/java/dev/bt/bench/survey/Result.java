package dev.bt.bench.survey;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What one side made of a cell.
 *
 * @param answer the tokens of its results, which unlike their JSON do not depend on how a side spells them
 */
public record Result(List<String> answer, double nanos) {
    private static final JsonFactory JSON = new JsonFactory();

    public static Result parse(String line) throws IOException {
        int space = line.lastIndexOf(' ');
        List<String> answer = new ArrayList<>();
        try (JsonParser parser = JSON.createParser(line.substring(0, space))) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                answer.add(
                        token.isNumeric()
                                ? parser.getDecimalValue().stripTrailingZeros().toPlainString()
                                : token == JsonToken.VALUE_STRING ? '"' + parser.getText() : parser.getText());
            }
        }
        return new Result(answer, Double.parseDouble(line.substring(space + 1)));
    }

    /** The index of the first token that differs from the other's, or -1. */
    public int mismatch(Result other) {
        return Arrays.mismatch(answer.toArray(), other.answer.toArray());
    }
}
