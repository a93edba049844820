package probe;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.UUID;

/** Column values that fill their declared length or precision. */
final class Values {
    private Values() {
    }

    /** The n-th value of a column such as {@code VARCHAR(20)}. */
    static Object of(String column, int n) {
        if (column.endsWith("NULL"))
            return null;
        String[] part = column.split("[(), ]+");
        return switch (part[0]) {
            case "BOOLEAN" -> n % 2 == 0;
            case "TINYINT" -> (byte)n;
            case "SMALLINT" -> (short)n;
            case "INT" -> n;
            case "BIGINT" -> (long)n;
            case "REAL" -> (float)n;
            case "DOUBLE" -> (double)n;
            case "DATE" -> new java.sql.Date(n * 86_400_000L);
            case "TIME" -> new java.sql.Time(n % 86_400 * 1000L);
            case "TIMESTAMP" -> new java.sql.Timestamp(n * 1000L);
            case "UUID" -> new UUID(1, n);
            case "VARCHAR" -> text(Integer.parseInt(part[1]), column.endsWith("CJK") ? "\u4e2d" : "x", n);
            case "VARBINARY" -> text(Integer.parseInt(part[1]), "x", n).getBytes(StandardCharsets.US_ASCII);
            case "DECIMAL" -> decimal(Integer.parseInt(part[1]), Integer.parseInt(part[2]), n);
            default -> throw new IllegalArgumentException("unknown column type " + column);
        };
    }

    private static BigDecimal decimal(int precision, int scale, int n) {
        BigInteger nines = BigInteger.TEN.pow(precision).subtract(BigInteger.ONE);
        BigInteger step = BigInteger.valueOf(n).mod(BigInteger.TEN.pow(precision - 1));
        return new BigDecimal(nines.subtract(step), scale);
    }

    /** Exactly {@code length} characters: padding, then as many trailing digits of n as fit beside it. */
    private static String text(int length, String pad, int n) {
        String digits = Integer.toString(n);
        int kept = Math.max(0, Math.min(digits.length(), length - 1));
        return pad.repeat(length - kept) + digits.substring(digits.length() - kept);
    }
}
