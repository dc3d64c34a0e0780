/** The words of programs, of people, and of spreadsheets in their languages. In lower case, Turkish loses its dotless ı. */
const WORDS = {
  true: `true t yes y 1 1.0 on  wahr ja  vrai oui  verdadero sí si  vero sì  verdadeiro sim  waar  sant sann sand  tosi
    prawda  pravda  igaz  doğru  истина да`,
  false: `false f no n 0 0.0 off  falsch nein  faux non  falso não  onwaar nee  falskt usann falsk nej nei  epätosi
    fałsz  nepravda  hamis  yanlış yanliş  ложь нет`,
};

const MEANINGS = new Map(
  Object.entries(WORDS).flatMap(([value, words]) => words.split(/\s+/).map((word) => [word, value === "true"])),
);

export const booleanOf = (text: string): boolean | undefined => MEANINGS.get(text.normalize().toLowerCase());
