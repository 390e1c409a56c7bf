/** A code block of the manual. docs/contributing.md explains the words that may follow its language. */
export interface Sample {
  line: number;
  language: string;
  /** With the blocks that it continues. */
  code: string;
  browser: boolean;
  data?: string;
  file?: string;
}

const FENCE = /^( *)```(\w+)([^\n]*)\n([\s\S]*?)^\1```/gm;
const LANGUAGES: Record<string, string> = { js: 'js', javascript: 'js', ts: 'ts', typescript: 'ts', rust: 'rust' };

/** The page's samples. A block that is continued comes back once, joined to its continuations. */
export function findSamples(markdown: string): Sample[] {
  const samples: Sample[] = [];
  for (const { 1: indent, 2: name, 3: info, 4: body, index } of markdown.matchAll(FENCE)) {
    const line = markdown.slice(0, index).split('\n').length;
    const code = body.replaceAll(new RegExp(`^${indent}`, 'gm'), '');
    const words = info.split(' ').filter(Boolean);
    const { continued, browser, data, file, ...unknown } = Object.fromEntries(
      words.map((word) => [word.split('=')[0], word.split('=')[1] ?? word]),
    );
    const language = LANGUAGES[name] ?? ((file || data || continued) && name);
    if (!language) continue;
    if (Object.keys(unknown).length > 0) throw new Error(`Line ${line}: unknown word "${Object.keys(unknown)[0]}"`);

    const previous = samples.findLast((sample) => !sample.file && sample.language !== 'rust');
    if (!continued) samples.push({ line, language, code, browser: Boolean(browser), data, file });
    else if (!previous) throw new Error(`Line ${line}: there is no block to continue`);
    else previous.code += `\n${code}`;
  }
  return samples;
}

/** What the sample's `// → text` comments say that it prints, less what it did print in that order. */
export function missingOutput(code: string, printed: string): string[] {
  const squeeze = (text: string): string => text.replaceAll(/\s+/g, ' ').trim();
  let rest = ` ${squeeze(printed)} `;
  const promised = [...code.matchAll(/\/\/ → (.+)$/gm)].map(([, text]) => squeeze(text));
  return promised.filter((text) => {
    const at = rest.indexOf(` ${text} `);
    if (at >= 0) rest = rest.slice(at + text.length + 1);
    return at < 0;
  });
}

/** Whether the code stands in the file as it is, apart from its indentation. */
export function isExcerpt(code: string, file: string): boolean {
  const unindent = (text: string): string => text.replaceAll(/^ +/gm, '');
  return unindent(file).includes(unindent(code));
}
