package dev.execbench.checks;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.ParserConfiguration.LanguageLevel;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.body.ClassOrInterfaceDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.comments.Comment;
import dev.execbench.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What each type of the API must say of itself. The compiler's doclint checks the markup. */
class JavadocTest {
  private static final List<String> MODULES =
      List.of(
          "core",
          "executors",
          "scoring",
          "adapters",
          "suites",
          "integrations/junit",
          "integrations/spark");

  private static final List<TypeDeclaration<?>> API = new ArrayList<>();

  @BeforeAll
  static void readSources() throws IOException {
    JavaParser parser =
        new JavaParser(new ParserConfiguration().setLanguageLevel(LanguageLevel.JAVA_17));
    for (String module : MODULES) {
      Path root = Needs.checkout().resolve(module).resolve("src/main/java");
      try (Stream<Path> files = Files.walk(root)) {
        for (Path file : files.filter(path -> path.toString().endsWith(".java")).toList()) {
          if (!root.relativize(file).toString().contains("/internal/")) {
            CompilationUnit unit = parser.parse(file).getResult().orElseThrow();
            assertThat(unit.getPackageDeclaration()).as("%s, parsed", file).isPresent();
            unit.getTypes().forEach(type -> collect(type, false));
          }
        }
      }
    }
    assertThat(API).hasSizeGreaterThan(100);
  }

  private static void collect(TypeDeclaration<?> type, boolean inInterface) {
    if (type.isPublic() || inInterface) {
      API.add(type);
      boolean isInterface =
          type instanceof ClassOrInterfaceDeclaration named && named.isInterface();
      type.getMembers()
          .forEach(member -> member.ifTypeDeclaration(inner -> collect(inner, isInterface)));
    }
  }

  @Test
  void everyTypeHasJavadoc() {
    assertThat(lacking("\\w", type -> true)).isEmpty();
  }

  /** Enums, exceptions and nested types follow the conventions in {@code docs/architecture.md}. */
  @Test
  void everyTopLevelTypeSaysWhetherThreadsMayShareIt() {
    assertThat(
            lacking(
                "thread|immutable",
                type ->
                    type.isTopLevelType()
                        && !type.isEnumDeclaration()
                        && !type.getNameAsString().endsWith("Exception")))
        .isEmpty();
  }

  @Test
  void whatCanBeClosedSaysWhoClosesIt() {
    assertThat(lacking("clos(e|ing)", type -> !type.getMethodsBySignature("close").isEmpty()))
        .isEmpty();
  }

  private static List<String> lacking(String words, Predicate<TypeDeclaration<?>> which) {
    return API.stream()
        .filter(which)
        .filter(
            type ->
                !type.getJavadocComment()
                    .map(Comment::getContent)
                    .orElse("")
                    .matches("(?is).*(" + words + ").*"))
        .map(type -> type.getFullyQualifiedName().orElseThrow())
        .toList();
  }
}
