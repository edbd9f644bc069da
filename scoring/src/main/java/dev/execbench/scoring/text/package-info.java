/** How close a text is to a reference text: BLEU, ROUGE, METEOR and BERTScore. */
@NullMarked
package dev.execbench.scoring.text;

import org.jspecify.annotations.NullMarked;
