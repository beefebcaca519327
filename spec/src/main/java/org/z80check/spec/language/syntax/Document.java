package org.z80check.spec.language.syntax;

import java.util.List;
import java.util.Optional;

/** One contract file, as written. */
public record Document(Token name, String description, Optional<Token> parent, List<Statement> statements) {}
