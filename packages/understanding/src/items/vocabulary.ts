import { phrases, wordSet } from '../words.js';

export const determiners =
  wordSet(`the my a an our this that these those your his her their der die das den
  dem ein eine einen mein meine meinen le la les l mon ma mes un une el los las mi mis una il lo gli mio mia de het mijn`);

/** What follows these is a place or a means, as in "it fell off the table". */
export const placeWords = wordSet(
  'on in off from to with onto into under at by inside near via than like',
);

export const counts = new Map<string, number>([
  ...'one two three four five six seven eight nine ten eleven twelve'
    .split(' ')
    .map((word, index): [string, number] => [word, index + 1]),
  ['single', 1],
  ['zwei', 2],
  ['drei', 3],
  ['deux', 2],
  ['trois', 3],
  ['dos', 2],
  ['tres', 3],
  ['twee', 2],
  ['drie', 3],
]);
export const vagueCounts = wordSet('some several few couple many most half dozen multiple extra');
export const bothWords = wordSet('both beide ambos ambas entrambi entrambe');
export const everyWords = wordSet('all every each alle tous toutes todos todas tutti tutte');
export const unitWords = wordSet(
  'pair pairs unit units piece pieces set sets pack packs x copies copy',
);

/** A number before these is a size, as in "the 13-inch laptop". */
export const measures = wordSet(
  'inch inches ft foot feet cm mm ml l litre litres liter liters oz lb lbs kg gb tb mp bar watt',
);

/** They say how goods are sold, so the word before them names the product. */
export const packagingWords = wordSet(
  'set kit pack bundle pair piece edition collection size pc pcs ml cm oz xl xs',
);
export const nameFillers = wordSet('the a an and of with for in de la und mit s x');

export const colours =
  wordSet(`red blue green yellow black white grey gray pink purple orange brown beige navy
  silver gold cream teal`);
export const sizes = wordSet('small medium large mini');

/** Words that may stand beside an item's name without saying anything about it. */
export const fillers =
  wordSet(`of just only also too as well please pls thanks thank you it its is was i im mean
  meant sorry actually oh yes no ok okay hi hello one ones them for about item items new other plus
  instead then talking referring to thats would be order in from ref`);

/** Things that a customer mentions which are never a line of the order. */
export const otherNouns =
  wordSet(`order parcel package packaging box item product thing purchase delivery shipping
  postage refund money payment charge cost fee tax price receipt invoice label courier driver rest handle lid screen
  zip zipper strap cable cord button switch battery glass base leg colour color size quality fit material fabric
  stitching seam sole motor shade number photo picture reason problem issue wife husband son daughter card return
  gift present good stuff unit device bank account name address email friend claim
  question request complaint replacement full other whole lot bit little`);

/** Different words for one product. The first of each group stands for the rest. */
export const synonymGroups = [
  'mug cup',
  'shoe sneaker trainer',
  'tshirt tee shirt',
  'phone smartphone cellphone',
  'watch wristwatch smartwatch',
  'bicycle bike',
  'backpack rucksack',
  'headphone headset',
  'earbud earphone',
  'sofa couch',
  'luggage suitcase',
  'bookshelf bookcase',
  'sweater jumper pullover',
  'trouser pant',
  'jacket coat',
  'rug carpet',
  'tv television',
  'bulb lightbulb',
  'perfume fragrance',
  'grill bbq barbecue',
  'umbrella parasol',
  'sunglass glass',
  'vacuum hoover',
  'ereader reader',
].map((group) => group.split(' '));

/** Common goods, to notice that a customer names something that the order does not hold. */
export const commonGoods =
  wordSet(`mug lamp kettle toaster blender mixer microwave oven fridge pan pot plate bowl vase
  teapot knife chair table desk sofa bed mattress pillow cushion blanket duvet towel rug curtain mirror clock candle
  bookshelf shoe boot sandal slipper sock tshirt dress skirt jeans jean trouser jacket sweater hoodie scarf hat glove
  belt bag handbag backpack wallet luggage watch ring necklace bracelet earring phone laptop tablet keyboard mouse
  monitor printer camera speaker headphone charger tv console drone router vacuum heater fan drill bicycle helmet
  skateboard scooter tent umbrella grill bottle book notebook puzzle toy doll perfume toothbrush razor hairdryer earbud`);

export const wholeOrder = phrases(
  `(?:whole|entire|complete|full) (?:order|purchase|lot|delivery|shipment|parcel|package), order in full,
  all (?:of )?(?:the |my |these |those )?(?:(?:\\d{1,3}|two|three|four|five|six|seven|eight|nine|ten) )?(?:items|products|things|goods|articles), all of (?:it|my order|the order), it all,
  (?:every|each) (?:single )?(?:item|product), the lot, alles,
  (?:ganze|gesamte|komplette)n? bestellung, toute (?:la|ma) commande, todo el pedido, tutto l ordine, hele bestelling`,
  'g',
);

export const addition = /\b(?:also|too$|as well|too please|in addition|forgot|add)\b/;

/** An item that is pointed at and not named. */
export const unnamedItem =
  /\b(?:other|first|second|third|last|cheap(?:er|est)?|expensive|pricier|(?:bigg|larg|small)e(?:r|st)) (?:ones?|items?|things?)\b/;

export const exception = phrases(
  'except(?: for)?, apart from, other than, excluding, besides, aside from, ausser, sauf, excepto, tranne, behalve',
  'g',
);

export const keeps =
  phrases(`(?<!(?:not|dont|cant|wont|cannot) (?:want to |be |going to )?)keep(?:ing)?(?! (?:\\w{1,12}ing|on)\\b),
  (?:dont|not|no) (?:(?:want|need|asking)(?: for| to)? )?(?:a |to )?(?:refund|return)(?:ing)?(?!ed), ^(?:no )?not(?= (?:for |about )?(?:the|my|that)),
  (?:dont|doesnt|not|no) (?:want|need) (?:\\w{1,20} ){0,4}(?:refund(?:ed|ing)|returned), (?:shouldnt|not) be refunded,
  (?:dont|do not)(?: want to| need to)? cancel, never ?mind, forget, leave out, behalte, garde, me quedo`);
export const praises =
  phrases(`(?<!(?:not|isnt|arent|wasnt|werent|dont|doesnt|didnt|never|no longer|hardly) (?:\\w{1,8} )?)(?:fine|ok(?=$| )(?<!^ok)|okay(?<!^okay)|alright|great|good|perfect|perfectly|lovely|beautiful|nice|intact|undamaged|safely|works|fits|love|happy with|in ordnung|bien),
  (?:nothing|no) (?:is )?(?:wrong|problems?|issues?|damage), (?:not|isnt|arent|wasnt|werent) (?:broken|damaged|faulty|cracked|the problem)`);
export const asks =
  phrases(`refund\\w{0,3}, return(?:ing)?, money back, reimburse\\w{0,4}, send(?:ing)? (?:\\w{1,20} ){0,5}back, cancel\\w{0,4},
  replace\\w{0,4}, exchange, \\w{0,6}erstatt\\w{0,4}, zuruck\\w{0,8}, rembours\\w{1,6}, reembols\\w{1,4}, devolver, rimbors\\w{1,4}`);
export const complains =
  phrases(`broke\\w?, damage\\w?, crack\\w{0,3}, chip\\w{0,3}, smashed, shattered, dent\\w{0,2}, scratch\\w{0,2}, torn,
  ripped, stained, bent, leak\\w{0,3}, faulty, defect\\w{0,3}, dead, wrong, missing, pieces, stopped, flicker\\w{0,3}, fell, ruined,
  too (?:small|big|large|tight|loose|short|long|dark|bright), changed my mind, mistake, no longer, never, not, isnt, arent, wasnt,
  werent, dont, doesnt, didnt, wont, hasnt, havent, problem, issue, kaputt, defekt, beschadigt, zerbrochen, cassee?s?, rot[oa]s?, rott[oaie], kapot`);
export const recounts =
  phrases(`ordered, bought, purchased, received, got, arrived, came, delivered, contain\\w{0,3}, included, had, there (?:was|were),
  thank(?:s| you) for, bestellt, gekauft, achete, compre`);
