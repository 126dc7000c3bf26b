/** What the models of libraries note about text during one evaluation. */
export class TextNotes {}
