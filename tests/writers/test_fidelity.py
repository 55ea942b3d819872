import pytest

from AgentReact.writers.guided.fidelity import is_faithful, keeps_the_facts

PEOPLE = {"nadia", "karim"}


@pytest.mark.parametrize(
    ("note", "edit"),
    [
        ("Posé 6 sondes avec Nadia.", "J'ai posé 6 sondes avec Nadia."),
        ("Pose des sondes dans la serre.", "J'ai posé des sondes dans la serre."),
        ("Ajout de la vanne : elle ferme seule.", "La vanne a été ajoutée : elle ferme seule."),
        ("Planning pas mis à jour.", "Le planning n'a pas été mis à jour."),
        ("On a changer la pompe, ça marche.", "Nous avons changé la pompe, et cela marche."),
        ("Vérif des bons ligne par ligne, 3 j.", "J'ai vérifié les bons ligne par ligne, en 3 jours."),
        ("Stock : 1 200 plants.", "Le stock était de 1200 plants."),
    ],
)
def test_an_edit_of_form(note, edit):
    assert is_faithful(note, edit, PEOPLE)


@pytest.mark.parametrize(
    ("note", "edit"),
    [
        ("Posé 6 sondes.", "J'ai posé 8 sondes."),
        ("Posé 6 sondes.", "J'ai posé 6 sondes Bosch."),
        ("Serre à -2 °C.", "La serre était à 2 °C."),
        ("Écart < 5 %.", "L'écart était de 5 %."),
        ("Pompe pas réparée.", "La pompe a été réparée."),
        ("Pompe réparée.", "La pompe n'a pas été réparée."),
        ("Pompe presque réparée.", "La pompe a été réparée."),
        ("Pompe arrêtée, plants secs.", "La pompe a été arrêtée car les plants étaient secs."),
        ("Nadia aide Karim.", "Karim a aidé Nadia."),
        ("Karim réparé pompe.", "J'ai réparé la pompe de Karim."),
        ("Visite de Nadia.", "J'ai visité Nadia."),
        ("Visite de mon tuteur.", "J'ai visité mon tuteur."),
        ("Contrôle des sondes par Bureau Véritas.", "J'ai contrôlé les sondes par Bureau Véritas."),
        ("Réparer la pompe.", "J'ai réparé la pompe."),
        ("Pompe à réparer.", "La pompe a été réparée."),
        ("Nadia commandera les plants.", "Nadia a commandé les plants."),
        ("Le filtre tiendrait un an.", "Le filtre tient un an."),
        ("Démontage des banches.", "Le démontage des branches a eu lieu."),
        ("Rendez-vous chez [confidentiel 1].", "Le rendez-vous était chez [confidentiel 2]."),
        ("Dalle du hall coulée.", "La dalle du hall a coulé."),
        ("Réunion à l'agence de Tours.", "Une réunion a eu lieu à l'agence à Tours."),
        ("Préparation de la soutenance.", "J'ai présenté la soutenance."),
        ("Livraison du béton à 7 h.", "J'ai livré le béton à 7 h."),
        ("Relance du fournisseur.", "J'ai relancé le fournisseur."),
        ("Formé sur la presse.", "J'ai formé sur la presse."),
        ("Cadence : 200 pièces.", "La cadence a été réalisée : 200 pièces."),
        ("Karim propose un test.", "Karim a proposé et réalisé un test."),
        ("Réunion lundi prochain.", "La réunion a eu lieu lundi prochain."),
        ("Plus de fuites.", "Il y avait plus de fuites."),
        ("Prix baissé 20 %.", "Le prix a été baissé à 20 %."),
        ("Tranchée de 12 m.", "La tranchée était de 12 minutes."),
        ("Délai 12 s.", "Le délai était de 12."),
        ("Temps 40 → 12 min.", "Le temps était de 40 et 12 min."),
        ("Vitamine C dosée.", "La vitamine D a été dosée."),
        ("Compta avec Nadia.", "J'ai compté avec Nadia."),
        ("Arceau à 145 € HT posé.", "L'arceau à 145 € HT a été posé."),
        ("Liste des chariots plastifiée.", "La liste des chariots plastifiés."),
        ("Pain livré par Roux, crèmerie par Blanc.", "Le pain a été livré par Roux, une crèmerie par Blanc."),
        ("Conversion du site 2 %.", "La conversion du site de 2 % a été réalisée."),
        ("Test du script.", "Nous avons testé le script."),
        ("Calcul en dim 6.", "Le calcul a eu lieu en dimanche 6."),
        ("Karim relit les fiches.", "Karim a relis les fiches."),
        ("Nadia, du contrôle de gestion, vérifie.", "Nadia, de la contrôle de gestion, a vérifié."),
        ("Fait mardi à 5 h.", "J'ai fait mardi à 5 h."),
        ("Pas encore montré à Nadia.", "Il n'a pas encore été montré à Nadia."),
        ("Rédaction du rapport.", "J'ai rédigé le rapport."),
        ("Fuite réparée en serrant le joint.", "La fuite réparée en serré le joint."),
        ("Posé 6 sondes.", ""),
    ],
)
def test_an_edit_of_substance(note, edit):
    assert not is_faithful(note, edit, PEOPLE)


def test_a_translation_keeps_names_and_figures():
    text = "J'ai posé 1 200 plants avec Nadia, à 3,5 euros."
    assert keeps_the_facts(text, "I planted 1,200 seedlings with Nadia, at 3.5 euros.", PEOPLE)
    assert not keeps_the_facts(text, "I planted 1,300 seedlings with Nadia, at 3.5 euros.", PEOPLE)
    assert not keeps_the_facts(text, "I planted 1,200 seedlings with Natalie, at 3.5 euros.", PEOPLE)
