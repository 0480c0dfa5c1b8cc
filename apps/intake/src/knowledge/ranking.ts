// Two orders of a shop's pinned passages, by words and by meaning, and their fusion.
import type { DocumentAudience, KnowledgePin, Passage } from '@makegood/contracts';
import type { Sql } from '@makegood/messaging';
import { passageColumns, searchable } from './passage-table.js';

export interface Scope {
  shopId: string;
  pins: KnowledgePin[];
  /** `staff` sees both audiences. */
  audience: DocumentAudience;
}

export interface Hit {
  passage: Passage;
  /** The share of the subject's words that the passage has. */
  coverage: number;
  /** The cosine of its vector and the query's. Null unless it was found that way. */
  similarity: number | null;
}

/** How many each order puts forward. */
const depth = 50;
const maxTerms = 48;
/** The usual constant of reciprocal rank fusion. */
const rankOffset = 60;

/** Where customers and documents tend to use different words. A synonym counts half. */
const synonyms = [
  'shipping postage',
  'pay paid cost fee charge free prepaid expense',
  'damaged broken broke cracked smashed',
  'defective faulty fault defect',
  'wrong incorrect',
  'lost missing',
  'sale clearance discounted',
  'exchange swap',
  'packaging box',
  'international abroad overseas',
  'duplicate twice double',
  'chargeback dispute',
];

const inScope = `
  SELECT shop_id, document, version, language::regconfig, passages AS size
    FROM document_versions
    JOIN jsonb_to_recordset($2) AS pin (document text, version integer) USING (document, version)
   WHERE shop_id = $1 AND passages IS NOT NULL AND ($3 = 'staff' OR audience = 'customers')`;

function parametersOf({ shopId, pins, audience }: Scope): unknown[] {
  return [shopId, JSON.stringify(pins), audience];
}

export async function hasDocuments(sql: Sql, scope: Scope): Promise<boolean> {
  return (await sql.query(`${inScope} LIMIT 1`, parametersOf(scope))).length > 0;
}

/**
 * Any word of the query makes a match, since a question is never all in its answer. Postgres's
 * own ranks treat all words alike, so each is weighed by its rarity here, as BM25 does.
 */
export async function rankByWords(
  sql: Sql,
  scope: Scope,
  { query, subject }: { query: string; subject: string },
): Promise<Hit[]> {
  const rows = await sql.query<Passage & { coverage: number }>(
    `WITH versions AS (${inScope}),
     languages AS (SELECT DISTINCT language FROM versions),
     asked AS (
       SELECT language, lexeme, is_subject FROM languages, LATERAL (
         SELECT lexeme, lexeme = ANY (tsvector_to_array(to_tsvector(language, $5))) AS is_subject
           FROM unnest(to_tsvector(language, $4))
          ORDER BY is_subject DESC, positions[1] LIMIT ${maxTerms}
       ) AS _
     ),
     synonyms AS (
       SELECT language, tsvector_to_array(to_tsvector(language, words)) AS lexemes
         FROM languages, unnest($6::text[]) AS words WHERE language = 'english'::regconfig
     ),
     terms AS MATERIALIZED (
       SELECT asked.*, quote_literal(variant)::tsquery AS term,
              CASE WHEN variant = lexeme THEN 1 ELSE 0.5 END AS weight
         FROM asked
         LEFT JOIN synonyms ON synonyms.language = asked.language AND lexeme = ANY (lexemes),
              unnest(coalesce(lexemes, ARRAY[lexeme])) AS variant
     ),
     matches AS (
       SELECT shop_id, document, version, position, language, is_subject,
              max(weight * ts_rank('{0.4, 0.4, 0.4, 1}', words, term, 1)) AS strength,
              count(*) OVER (PARTITION BY language, lexeme) AS frequency
         FROM versions JOIN terms USING (language) JOIN passages USING (shop_id, document, version)
        WHERE words @@ term
        GROUP BY shop_id, document, version, position, language, lexeme, is_subject
     ),
     best AS (
       SELECT shop_id, document, version, position, language,
              count(*) FILTER (WHERE is_subject) AS covered,
              sum(strength * ln((1 + (SELECT sum(size) FROM versions)) / (frequency + 0.5))) AS score
         FROM matches GROUP BY shop_id, document, version, position, language
        ORDER BY score DESC, document, position LIMIT ${depth}
     )
     SELECT ${passageColumns}, covered::float8 / greatest(1,
              (SELECT count(*) FROM asked WHERE is_subject AND language = best.language)) AS coverage
       FROM best JOIN passages USING (shop_id, document, version, position)
      ORDER BY score DESC, document, position`,
    [...parametersOf(scope), searchable(query), searchable(subject), synonyms],
  );
  return rows.map(({ coverage, ...passage }) => ({ passage, coverage, similarity: null }));
}

/** Vectors have a length of 1, so their product is their cosine. Another model's are left out. */
export async function rankByMeaning(
  sql: Sql,
  scope: Scope,
  { model, vector }: { model: string; vector: number[] },
): Promise<Hit[]> {
  const rows = await sql.query<Passage & { similarity: number }>(
    `WITH versions AS (${inScope})
     SELECT ${passageColumns},
            (SELECT sum(a * b) FROM (SELECT unnest(embedding) AS a, unnest($5::real[]) AS b) AS _) AS similarity
       FROM versions JOIN passages USING (shop_id, document, version)
      WHERE embedding_model = $4 AND cardinality(embedding) = cardinality($5::real[])
      ORDER BY similarity DESC, document, position LIMIT ${depth}`,
    [...parametersOf(scope), model, vector],
  );
  return rows
    .filter(({ similarity }) => similarity > 0)
    .map(({ similarity, ...passage }) => ({ passage, coverage: 0, similarity }));
}

/** By rank, since the two scores have no common scale. */
export function fuse(byWords: Hit[], byMeaning: Hit[]): Hit[] {
  const fused = new Map<string, { hit: Hit; score: number }>();
  for (const [rank, hit] of [...byWords.entries(), ...byMeaning.entries()]) {
    const earlier = fused.get(hit.passage.id);
    fused.set(hit.passage.id, {
      hit: { ...hit, coverage: earlier?.hit.coverage ?? hit.coverage },
      score: (earlier?.score ?? 0) + 1 / (rankOffset + rank),
    });
  }
  return [...fused.values()].sort((one, other) => other.score - one.score).map(({ hit }) => hit);
}
