import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Writes TPC-H and a log table of wide rows as Parquet, one row group to a file. */
public final class Tables {
  private static final double SCALE = 0.05;
  private static final int FILES = 6;
  private static final int LOG_ROWS = 240_000;

  private Tables() { }

  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    tpch(folder, TpchTable.LINE_ITEM, FILES);
    tpch(folder, TpchTable.ORDERS, 2);
    tpch(folder, TpchTable.CUSTOMER, 1);
    tpch(folder, TpchTable.PART, 1);
    tpch(folder, TpchTable.SUPPLIER, 1);
    logs(folder);
  }

  private static <E extends TpchEntity> void tpch(Path folder, TpchTable<E> table, int files) throws IOException {
    MessageType schema = schema(table.getColumns().stream().map(Tables::field).collect(Collectors.joining()));
    for (int file = 1; file <= files; file++) {
      try (ParquetWriter<Group> out = writer(folder.resolve(table.getTableName()), file, schema)) {
        for (E entity : table.createGenerator(SCALE, file, files)) {
          Group row = new SimpleGroup(schema);
          table.getColumns().forEach(column -> add(row, column, entity));
          out.write(row);
        }
      }
    }
  }

  private static String field(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> "required int64 " + column.getColumnName() + ";";
      case INTEGER -> "required int32 " + column.getColumnName() + ";";
      case DATE -> "required int32 " + column.getColumnName() + " (DATE);";
      case DOUBLE -> "required double " + column.getColumnName() + ";";
      case VARCHAR -> "required binary " + column.getColumnName() + " (UTF8);";
    };
  }

  private static <E extends TpchEntity> void add(Group row, TpchColumn<E> column, E entity) {
    String name = column.getColumnName();
    switch (column.getType().getBase()) {
      case IDENTIFIER -> row.add(name, column.getIdentifier(entity));
      case INTEGER -> row.add(name, column.getInteger(entity));
      case DATE -> row.add(name, column.getDate(entity));
      case DOUBLE -> row.add(name, column.getDouble(entity));
      case VARCHAR -> row.add(name, column.getString(entity));
    }
  }

  /** Rows of 320 bytes on average, in no order of time. */
  private static void logs(Path folder) throws IOException {
    MessageType schema = schema("required int64 id; required int64 ts; required binary msg (UTF8);");
    Random random = new Random(1);
    for (int file = 0; file < FILES; file++) {
      try (ParquetWriter<Group> out = writer(folder.resolve("logs"), file, schema)) {
        for (long id = file; id < LOG_ROWS; id += FILES) {
          String request = "GET /api/v1/item/" + random.nextInt(1000) + " HTTP/1.1 Mozilla/5.0 (X11; Linux x86_64) ";
          String message = request.repeat(8).substring(0, 200 + random.nextInt(200));
          out.write(new SimpleGroup(schema).append("id", id).append("ts", random.nextLong()).append("msg", message));
        }
      }
    }
  }

  private static MessageType schema(String fields) {
    return MessageTypeParser.parseMessageType("message row {" + fields + "}");
  }

  private static ParquetWriter<Group> writer(Path table, int file, MessageType schema) throws IOException {
    Configuration withoutChecksums = new Configuration();
    withoutChecksums.set("fs.file.impl", RawLocalFileSystem.class.getName());
    var path = new org.apache.hadoop.fs.Path(table.resolve(file + ".parquet").toUri());
    return ExampleParquetWriter.builder(path).withConf(withoutChecksums).withType(schema)
        .withDictionaryEncoding(false).build();
  }
}
