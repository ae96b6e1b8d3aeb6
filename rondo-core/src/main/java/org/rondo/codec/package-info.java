/** How the built-in codecs turn objects into bytes. Depends on nothing else in Rondo. */
@NullMarked
package org.rondo.codec;

import org.jspecify.annotations.NullMarked;
