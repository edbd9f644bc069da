package dev.execbench.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.row_number;
import static org.apache.spark.sql.functions.xxhash64;

import com.google.common.hash.Hashing;
import dev.execbench.error.InputException;
import dev.execbench.internal.plan.Roster;
import dev.execbench.model.Reply;
import dev.execbench.result.Step;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** One answer to grade, and how it is read from a user's table. */
record Answer(String task, int sample, String text, boolean cutOff, boolean extracted) {
  /** The columns that {@link #of} reads, from whichever of them {@code table} has. */
  static Dataset<Row> select(Dataset<Row> table) {
    Column task = required(table, "task_id", type -> text(type) || type instanceof IntegralType);
    Column text = required(table, "completion", Answer::text);
    Column sample = optional(table, "sample", type -> type instanceof IntegralType);
    Column finish = optional(table, "finish_reason", Answer::text);
    Column extracted = optional(table, "extracted", type -> type instanceof BooleanType);
    Dataset<Row> rows =
        table.select(
            task.cast("string").as("task"),
            (sample == null ? lit(0) : sample).cast("long").as("sample"),
            text.cast("string").as("text"),
            flag(finish == null ? null : finish.equalTo("length")).as("cut"),
            flag(extracted).as("bare"));
    return sample == null ? numbered(rows) : rows;
  }

  /**
   * Rows have no order, and a retry must number them alike. So they are shuffled by a hash, in
   * which each copy of a text counts apart: a score over the first k samples must not favour any.
   */
  private static Dataset<Row> numbered(Dataset<Row> rows) {
    Column copy = row_number().over(Window.partitionBy("task", "text").orderBy("cut", "bare"));
    Column[] order = {xxhash64(col("task"), col("text"), col("copy")), col("text"), col("copy")};
    return rows.withColumn("copy", copy)
        .withColumn(
            "sample",
            row_number().over(Window.partitionBy("task").orderBy(order)).minus(1).cast("long"))
        .drop("copy");
  }

  static Answer of(Row row) {
    if (row.isNullAt(0)) {
      throw new InputException("An answer has a null task_id");
    }
    String task = row.getString(0);
    if (row.isNullAt(2)) {
      throw error(task, "has a null completion; give an empty string for an empty reply");
    }
    if (row.isNullAt(1) || row.getLong(1) < 0 || row.getLong(1) >= Roster.MOST_ATTEMPTS) {
      throw error(task, "has the sample " + row.get(1) + "; number each task's answers from 0");
    }
    return new Answer(
        task, (int) row.getLong(1), row.getString(2), row.getBoolean(3), row.getBoolean(4));
  }

  static InputException error(String task, String what) {
    return new InputException(
        "An answer to the task \"" + Step.clip(task).replaceAll("\\p{Cc}", "?") + "\" " + what);
  }

  /** The digests of any set of answers add up to one that does not depend on their order. */
  long digest() {
    return Hashing.murmur3_128()
        .newHasher()
        .putInt(task.length())
        .putString(task, UTF_8)
        .putInt(sample)
        .putBoolean(cutOff)
        .putBoolean(extracted)
        .putString(text, UTF_8)
        .hash()
        .asLong();
  }

  Reply reply() {
    return Reply.builder(text)
        .finish(cutOff ? Reply.Finish.LENGTH : Reply.Finish.STOP)
        .extracted(extracted)
        .replayed(true)
        .build();
  }

  private static boolean text(DataType type) {
    return type instanceof StringType || type instanceof NullType;
  }

  private static Column flag(@Nullable Column column) {
    return column == null ? lit(false) : coalesce(column, lit(false));
  }

  private static Column required(Dataset<Row> table, String name, Predicate<DataType> fits) {
    Column column = optional(table, name, fits);
    if (column == null) {
      throw new InputException(
          "The answers have no column %s. Their columns are: %s"
              .formatted(name, String.join(", ", table.columns())));
    }
    return column;
  }

  private static @Nullable Column optional(
      Dataset<Row> table, String name, Predicate<DataType> fits) {
    List<StructField> found =
        Arrays.stream(table.schema().fields())
            .filter(field -> field.name().equalsIgnoreCase(name))
            .toList();
    if (found.isEmpty()) {
      return null;
    }
    if (found.size() > 1) {
      throw new InputException("The answers have " + found.size() + " columns named " + name);
    }
    if (!fits.test(found.get(0).dataType())) {
      throw new InputException(
          "The answers' column %s cannot be of the type %s; cast it"
              .formatted(name, found.get(0).dataType().simpleString()));
    }
    return table.col(found.get(0).name());
  }
}
