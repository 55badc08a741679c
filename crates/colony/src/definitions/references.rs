//! The works that the definitions cite by number, counted from 1.

/// Each work's credit and address.
pub const REFERENCES: [(&str, &str); 30] = [
    ("Encyclopaedia mirror, undated", "http://twiki.owiki.org/wiki/Black_garden_ant"),
    (
        "Oklahoma State University, after Hillel 1982",
        "http://soilphysics.okstate.edu/toolkit/temperature/model.htm",
    ),
    ("Beckers et al. 1993", "https://link.springer.com/article/10.1007/BF01201674"),
    ("van Oudenhove et al. 2011", "https://hal.inrae.fr/hal-02651505"),
    ("Bos et al. 2011", "https://pmc.ncbi.nlm.nih.gov/articles/PMC3084846"),
    (
        "Ant attendance of Aphis craccivora; author and year not shown",
        "https://scilit.com/publications/c58ad21ba0a0fb5acbd14beda9fa9c47",
    ),
    ("Devigne, Detrain 2002", "https://link.springer.com/article/10.1007/PL00012659"),
    ("Kleineidam, Roces 2000", "https://link.springer.com/article/10.1007/PL00001710"),
    ("Stroeymeyt et al. 2018", "https://graphsearch.epfl.ch/fr/publication/261297"),
    ("Holman et al. 2016", "https://www.lukeholman.org/publication/chain_length/"),
    (
        "Keepers' species directory, undated",
        "https://ameisenhaltung.de/artenverzeichnis/entry/226-lasius-niger",
    ),
    ("Keller, Passera 1989", "https://pesquisa.bvsalud.org/ses/resource/pt/mdl-28313113"),
    (
        "Hart et al. 2018",
        "http://eprints.glos.ac.uk/4780 and \
         https://blog.rsb.org.uk/years-of-surprises-from-flying-ants",
    ),
    ("Theraulaz et al. 1998", "http://rspb.royalsocietypublishing.org/content/265/1393/327"),
    (
        "Lipp et al. 2005",
        "https://journals.biologists.com/jeb/article/208/4/707/9413/Walking-on-inclines-energetics-of-locomotion-in",
    ),
    (
        "Lighton 1988",
        "https://cob.silverchair.com/jeb/article-split/134/1/363/5321/Discontinuous-CO2-Emission-in-a-Small-Insect-the",
    ),
    ("Akino et al. 1996", "https://acnpsearch.tweb-dev.unibo.it/singlejournalindex/15114855"),
    ("Mailleux et al. 2005", "https://pubmed.ncbi.nlm.nih.gov/15749112/"),
    ("Grüter et al. 2011", "https://link.springer.com/article/10.1007/s00265-010-1020-2"),
    ("Greenwald et al. 2018", "https://elifesciences.org/articles/31730"),
    ("Sommer, Hölldobler 1995", "https://eurekamag.com/research/008/342/008342892.php"),
    (
        "Beckers et al. 1992",
        "https://difusion.ulb.ac.be/vufind/Record/ULB-DIPOT:oai:dipot.ulb.ac.be:2013/96663/TOC",
    ),
    ("Beckers et al. 1990", "https://doi.org/10.1007/BF02224053"),
    ("Grüter et al. 2012", "https://doi.org/10.1371/journal.pone.0044501"),
    (
        "Rasse, Deneubourg 2001",
        "https://insights.ovid.com/insect-behavior/jibv/2001/07/000/dynamics-nest-excavation-size-regulation-lasius/2/00009877",
    ),
    ("Buhl et al. 2005", "https://hal-univ-tlse3.archives-ouvertes.fr/hal-00093178v1"),
    ("Theraulaz et al. 2002", "http://intl.pnas.org/content/99/15/9645.full"),
    ("Buffin et al. 2009", "http://www.plosone.org/article/info:doi/10.1371/journal.pone.0005919"),
    (
        "Tschinkel 1988",
        "https://www.semanticscholar.org/paper/0c01a79e90594cf6ce8a946696e9aee175302a05",
    ),
    ("Diez et al. 2014", "https://orbi.uliege.be/handle/2268/170391"),
];
