"""Words that people use for sites, without accents."""

from wansleuth.names.spelling import words

# Spellings have their spaces removed. Each stands for its role, in a message as in a host name.
ROLES = {
    "dc": words("dc datacenter datacentre datacentro cpd centrodedatos centrodedato centrodecomputo"),
    "hub": words("hub concentrador"),
    "hq": words("hq headquarters headquarter headoffice mainoffice sedecentral oficinacentral casamatriz matriz"),
    "branch": words("branch br sucursal suc delegacion"),
    "store": words("store shop tienda"),
    "warehouse": words("warehouse almacen"),
    "plant": words("plant factory planta fabrica"),
    "office": words("office oficina"),
}
ROLE_OF = {spelling: role for role, spellings in ROLES.items() for spelling in spellings}
CENTRAL_ROLES = ("dc", "hub", "hq")
# Where no site has the role on the left, people mean the one on the right.
STAND_INS = {"dc": "hub", "hub": "dc"}

SITE_NOUNS = words("""
    site sitio sede branch sucursal delegacion office oficina oficinas store shop tienda warehouse almacen plant factory
    planta fabrica campus location ubicacion clinic clinica depot spoke
""")
ROUTER_NOUNS = words("router routers edge edges cedge vedge device enrutador")
ARTICLES = words("the our my their el la los las nuestro nuestra mi")
LINKS = words("de del in at en of")

# The Manager knows no countries, so only a model can tell which site one of these means.
COUNTRIES = words("""
    america american argentina argentinian australia australian austria austrian belgium belgian brazil brazilian
    britain british canada canadian chile chilean china chinese colombia colombian czech denmark danish dutch england
    finland finnish france french germany german greece greek holland hungary hungarian india indian ireland irish
    italy italian japan japanese korea korean mexico mexican netherlands norway norwegian peru poland polish portugal
    portuguese romania romanian scotland scottish spain spanish sweden swedish switzerland swiss turkey turkish uk usa
    alemania alemana belgica brasil espana espanola francia francesa holanda inglaterra italia italiana japon mexicana
    polonia portuguesa suecia suiza
""")

# One city's names in several languages. Names that differ by a single letter need no entry.
_SAME_CITY = """
    london londres; newyork nuevayork nyc; rome roma; milan milano; turin torino; naples napoles napoli;
    florence florencia firenze; venice venecia venezia; geneva ginebra geneve; basel basilea; brussels bruselas
    bruxelles; antwerp amberes; thehague lahaya; vienna viena wien; prague praga praha; warsaw varsovia warszawa;
    krakow cracovia; moscow moscu; athens atenas; stockholm estocolmo; copenhagen copenhague; gothenburg gotemburgo;
    edinburgh edimburgo; frankfurt francfort; cologne colonia koln; hamburg hamburgo; bordeaux burdeos;
    marseille marsella; strasbourg estrasburgo; porto oporto; istanbul estambul; bucharest bucarest; tokyo tokio;
    beijing pekin; seoul seul; singapore singapur; sydney sidney; mumbai bombay; bangalore bengaluru;
    capetown ciudaddelcabo; mexicocity ciudaddemexico cdmx; philadelphia filadelfia; neworleans nuevaorleans;
    saopaulo sanpablo; zaragoza saragossa; girona gerona; lleida lerida
"""
OTHER_NAMES = {name: words(city) for city in _SAME_CITY.split(";") for name in words(city)}
