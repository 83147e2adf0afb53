# conda env create -f environment.yml, then: conda activate blackjack, and: blackjack lab
name: blackjack
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - charset-normalizer>=3.3  # marking
  - ipython>=8.12
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyterlab>=4.2
  - markupsafe>=2.1
  # The full matplotlib package brings Qt, which doubles the download.
  - matplotlib-base>=3.8
  - numpy>=1.26
  - openpyxl>=3.1  # marking
  - pillow>=10.1
  - polib>=1.2
  - psutil>=5.9
  - tqdm>=4.66
  - xlsxwriter>=3.1  # marking
  # For the tests.
  - babel>=2.10
  - hatchling>=1.26
  - hypothesis>=6.100
  - nbval>=0.11
  - pytest>=8
  - pytest-xdist>=3.8
  - pip
  - pip:
      - -e .
