package dev.tidemark.core.type;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PrintedNumbersTest {
    @Property(seed = "20270101", tries = 5000)
    void numbersAreThoseThatJavaReads(
            @ForAll long bits, @ForAll @IntRange(max = 63) int shift, @ForAll @IntRange(max = 16) int scale) {
        long whole = bits >> shift;
        assertThat(PrintedNumbers.toLong(padded("" + whole), 1, ("" + whole).length()))
                .isEqualTo(whole);

        String text = BigDecimal.valueOf(whole, scale).toPlainString();
        assertThat(toDouble(text)).isEqualTo(Double.valueOf(text));
    }

    @Example
    void soAreRareForms() {
        for (String text : List.of("-0", "1e21", "1.5e-7", "5.", ".5", "NaN", "999999999999999")) {
            assertThat(toDouble(text)).isEqualTo(Double.valueOf(text));
        }
        for (String text : List.of("", ".", "1.2.3", "9223372036854775808.x")) {
            assertThatThrownBy(() -> toDouble(text)).isInstanceOf(NumberFormatException.class);
            assertThatThrownBy(() -> PrintedNumbers.toLong(padded(text), 1, text.length()))
                    .isInstanceOf(NumberFormatException.class);
        }
    }

    private static Double toDouble(String text) {
        return PrintedNumbers.toDouble(padded(text), 1, text.length());
    }

    private static byte[] padded(String text) {
        return ("7" + text + "7").getBytes(US_ASCII);
    }
}
