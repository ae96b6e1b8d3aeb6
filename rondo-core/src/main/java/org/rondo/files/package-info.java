/**
 * What the readers and writers of files share: drafts, locks, the words for failures, and the header of {@code .npy}. Depends
 * on nothing else of Rondo's.
 */
@NullMarked
package org.rondo.files;

import org.jspecify.annotations.NullMarked;
