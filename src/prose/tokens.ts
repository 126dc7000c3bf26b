/** The scripts that put no spaces between words, as the inside of a character class. Each character is a word. */
export const UNSPACED = "\\u0e00-\\u0eff\\u3040-\\u30ff\\u3400-\\u4dbf\\u4e00-\\u9fff\\uf900-\\ufaff";
