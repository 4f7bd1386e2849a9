#pragma once

#include <map>
#include <string>

namespace inkling::testing {

/// One small story, model-labelled in each language.
inline const std::map<std::string, std::string> story_in{
    {"en",
     "Yesterday we went to the lake with my sister and her dog. It was cold, but the children did not want to go home, "
     "so we stayed until it was dark. "},
    {"pt",
     "Ontem fomos ao lago com a minha irmã e o cão dela. Estava frio, mas as crianças não queriam ir para casa, por "
     "isso ficamos lá até ser de noite. "},
    {"es",
     "Ayer fuimos al lago con mi hermana y su perro. Hacía frío, pero los niños no querían ir a casa, así que nos "
     "quedamos hasta que se hizo de noche. "},
    {"it",
     "Ieri siamo andati al lago con mia sorella e il suo cane. Faceva freddo, ma i bambini non volevano andare a casa, "
     "così siamo rimasti fino a sera. "},
    {"fr",
     "Hier nous sommes allés au lac avec ma sœur et son chien. Il faisait froid, mais les enfants ne voulaient pas "
     "rentrer, donc on est restés jusqu'à la nuit. "},
    {"de",
     "Gestern sind wir mit meiner Schwester und ihrem Hund an den See gefahren. Es war kalt, aber die Kinder wollten "
     "nicht nach Hause, also blieben wir bis zum Abend. "},
    {"nl",
     "Gisteren zijn we met mijn zus en haar hond naar het meer gegaan. Het was koud, maar de kinderen wilden niet naar "
     "huis, dus bleven we tot het donker was. "}};

inline const std::string story_in_polish =
    "Wczoraj poszliśmy nad jezioro z moją siostrą i jej psem. Było zimno, ale dzieci nie chciały iść do domu, więc "
    "zostaliśmy tam aż do nocy, bo to się im podobało. ";

}  // namespace inkling::testing
